#include "scene/draft.hpp"

namespace splinebake::scene {

void adapt_to_khr(Draft& draft) { hang_pieces_together(draft); }

}  // namespace splinebake::scene
