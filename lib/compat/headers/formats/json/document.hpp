#include "formats/import/budget.hpp"
#include "formats/json_parser/document.hpp"
#include "level/level.hpp"
