#include "formats/import/budget.hpp"
#include "formats/import/warnings.hpp"
