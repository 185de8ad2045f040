#include "formats/import/budget.hpp"
#include "formats/read.hpp"
