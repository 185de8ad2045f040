#include "formats/import/budget.hpp"
#include "formats/import/warnings.hpp"
#include "load/levels.hpp"

namespace splinebake::formats {

using splinebake::read_bytes;

}  // namespace splinebake::formats
