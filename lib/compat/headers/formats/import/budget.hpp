#include "formats/limits.hpp"
#include "formats/text/budget.hpp"
#include "formats/text/place.hpp"
