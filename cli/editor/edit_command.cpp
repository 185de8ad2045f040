#include "../commands.hpp"

namespace splinebake::cli {

Status run_edit(const Arguments& /*arguments*/, Console& /*console*/) { refuse_usage("this build has no editor"); }

}  // namespace splinebake::cli
