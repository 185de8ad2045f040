#include "formats/read.hpp"
