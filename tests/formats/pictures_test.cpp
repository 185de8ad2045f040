#include <fmt/format.h>

#include "formats/support.hpp"
#include "formats/write.hpp"
#include "image/bitmap.hpp"
#include "image/inspect.hpp"

namespace splinebake::test {
namespace {

const std::string red_pixels = encode_image({2, 1, {{255, 0, 0}, {255, 0, 0}}}).bytes;

std::string as_data_uri(const std::string& bytes) {
    std::string uri = "data:image/png,";
    for (const char byte : bytes) uri += fmt::format("%{:02x}", static_cast<unsigned char>(byte));
    return uri;
}

/// The header of a JPEG of 3 x 2 pixels, with an orientation.
std::string jpeg_header(char orientation) {
    using namespace std::string_literals;
    return "\xff\xd8\xff\xe1\0\x1c"s + "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s + orientation +
           "\xff\xc0\0\x0b\x08\0\x02\0\x03\x01\x01\x11\0\xff\xdb\0\x43\0"s + std::string(64, '\x01') +
           "\xff\xda\0\x08\x01\x01\0\0\x3f\0\xff\xd9"s;
}

TEST(Images, AreDecorThatIsEmbeddedOnceAndRenamesNothing) {
    const Folder folder;
    folder.write("my sky.png", red_pixels);
    const std::string body = "<g data-role='wall'><image href='my%20sky.png' height='50'/></g><image href='" +
                             as_data_uri(red_pixels) + "'/><image href='gone.png' data-role='ignore'/><g>" + square() +
                             "</g>";
    const Level level = read_level(folder.write("a.svg", drawing(body)), {});
    EXPECT_TRUE(level.warnings.empty());
    EXPECT_EQ(roles_of(level), (Words{"decor", "decor", "wall"}));
    EXPECT_TRUE(spans(box_of(level, 0), {0, 0}, {100, 50}));
    EXPECT_EQ(level.textures.size(), 1U);
    EXPECT_EQ(level.sources.back(), folder / "my sky.png");

    const Level flat = read_level(folder / "a.svg", {.flat_paint = true});
    EXPECT_TRUE(flat.textures.empty());
    EXPECT_EQ(flat.lines.at(0).name, level.lines.at(2).name);
    EXPECT_EQ(flat.groups.at(0).name, level.groups.at(1).name);
}

TEST(Images, ThatCannotBeUsedAreLeftOutButFailATexture) {
    const Folder folder;
    std::string flipped = red_pixels;
    flipped[flipped.find("IDAT") + 7] ^= 1;
    std::string huge = red_pixels;
    huge[17] = 1;
    folder.write("level/cut.png", red_pixels.substr(0, red_pixels.size() - 14));
    folder.write("level/flipped.png", flipped);
    folder.write("level/huge.png", huge);
    folder.write("level/cut.jpg", jpeg_header(1).substr(0, 50));
    folder.write("level/codes.jpg",
                 jpeg_header(1).insert(2, std::string("\xff\xc4\0\x13\0", 5) + std::string(16, '\xff')));
    folder.write("outside.png", red_pixels);
    for (const auto& [file, cause] :
         std::vector<std::pair<std::string, std::string>>{{"gone.png", "is not found"},
                                                          {"cut.png", "damaged"},
                                                          {"flipped.png", "damaged"},
                                                          {"cut.jpg", "damaged"},
                                                          {"codes.jpg", "damaged"},
                                                          {"huge.png", "past the limit of 16384"},
                                                          {"../outside.png", "lies outside"}}) {
        const Level level =
            parse_level(drawing(fmt::format("\n<image href='{}'/>{}", file, square())), folder / "level/a.svg", {});
        EXPECT_EQ(level.lines.size(), 1U);
        EXPECT_TRUE(says(level.warnings.at(0), "unsupported", cause));
        EXPECT_EQ(level.warnings[0].location.line, 2);
        const Diagnostic error =
            refusal(drawing("\n" + square(fmt::format("data-fill-texture='{}'", file))), folder / "level/a.svg");
        EXPECT_TRUE(says(error, error.code, cause));
        EXPECT_EQ(error.location.line, 2);
    }
}

TEST(Images, CountInTheBoxThatAClipIsFittedTo) {
    const Level level =
        svg("<clipPath id='c' clipPathUnits='objectBoundingBox'><rect width='.5' height='1'/></clipPath><image x='20' "
            "width='200' height='100' clip-path='url(#c)' href='" +
            as_data_uri(red_pixels) + "'/>");
    EXPECT_TRUE(spans(bounds(level.lines.at(0).clip->shapes.at(0).path), {20, 0}, {120, 100}));
}

TEST(Images, StandUprightAsTheCameraSays) {
    EXPECT_EQ(inspect_image(jpeg_header(1)).upright_to_stored, Transform{});
    // With 6, the stored image's left side is at the top, and its top on the right.
    EXPECT_EQ(inspect_image(jpeg_header(6)).upright_to_stored.point({1, 0}), (Vec2{0, 0}));
    EXPECT_EQ(inspect_image(jpeg_header(6)).upright_to_stored.point({0, 0}), (Vec2{0, 1}));
    EXPECT_TRUE(spans(box_of(svg("<image href='" + as_data_uri(jpeg_header(6)) + "'/>"), 0), {0, 0}, {2, 3}));
}

TEST(Patterns, OfOneImageKeepItsFile) {
    const Level level =
        svg("<pattern id='p' width='1' height='1' patternContentUnits='objectBoundingBox'><use href='#i' "
            "transform='translate(-.5)'/></pattern>"
            "<defs><image id='i' width='2' height='1' href='" +
            as_data_uri(red_pixels) + "'/></defs>" + square("fill='url(#p)'"));
    EXPECT_EQ(level.textures.at(0).bytes, red_pixels);
    EXPECT_TRUE(is_near(level.lines.at(0).fill_picture->to_uv.point({0.1, -0.1}), {0.75, 1}));
}

TEST(Patterns, ThatAreTooCostlyStayOneColour) {
    const Level level =
        svg("<pattern id='p' width='1' height='1'>" + repeated("<rect width='400' height='300' fill='teal'/>", 200) +
            "</pattern><rect width='400' height='300' fill='url(#p)'/>");
    EXPECT_TRUE(says(level.warnings.at(0), "unsupported", "too much work"));
    EXPECT_FALSE(level.lines.at(0).fill_picture);
    EXPECT_EQ(level.lines[0].fill.value().color, (Color{0, 128, 128}));
}

TEST(Gradients, ShareAnImageAndGiveWayToSettings) {
    const std::string ramp =
        "<linearGradient id='g'><stop stop-color='red'/><stop offset='1' stop-color='blue'/></linearGradient>";
    const std::string shapes =
        square("fill='url(#g)'") + "<circle r='9' fill='url(#g)' stroke='url(#g)' data-color='teal'/>";
    const Level level = svg(ramp + shapes);
    EXPECT_EQ(level.textures.size(), 1U);
    EXPECT_TRUE(level.lines.at(1).fill_picture);
    EXPECT_FALSE(level.lines[1].stroke_picture);
    EXPECT_TRUE(svg(ramp + shapes, {.flat_paint = true}).textures.empty());
    std::vector<Diagnostic> losses;
    write_json(level, losses);
    EXPECT_TRUE(says(losses.at(0), "lossy", "gradient"));
}

}  // namespace
}  // namespace splinebake::test
