#include "formats/text/place.hpp"
#include "formats/text/warnings.hpp"
