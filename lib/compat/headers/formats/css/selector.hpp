#include "formats/import/budget.hpp"
