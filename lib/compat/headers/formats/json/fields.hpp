#include "formats/json/document.hpp"
#include "formats/text/strings.hpp"
