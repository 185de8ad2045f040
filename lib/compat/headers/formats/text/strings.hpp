#include "text/json_writer.hpp"
#include "text/strings.hpp"

namespace splinebake::formats {

using splinebake::append_utf8;
using splinebake::character_size;
using splinebake::contains;
using splinebake::equals_any_case;
using splinebake::excerpt;
using splinebake::find_keyword;
using splinebake::is_ascii;
using splinebake::is_continuation;
using splinebake::is_digit;
using splinebake::is_letter;
using splinebake::is_space;
using splinebake::is_utf8;
using splinebake::is_word_character;
using splinebake::json_string;
using splinebake::lowered;
using splinebake::number_text;
using splinebake::repaired_utf8;
using splinebake::starts_any_case;
using splinebake::take_word;
using splinebake::to_lower;
using splinebake::trimmed;

}  // namespace splinebake::formats
