#include "text/escape.hpp"
#include "text/json_writer.hpp"
