#include "formats/import/warnings.hpp"
