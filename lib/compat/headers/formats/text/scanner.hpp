#include "formats/text/strings.hpp"
