#include <zlib.h>

#include "formats/support.hpp"

namespace splinebake::test {
namespace {

std::string name_in(const std::string& bytes, const std::filesystem::path& path = "-") {
    return parse_level(bytes, path).lines.at(0).name;
}

std::string gzipped(std::string text) {
    z_stream stream{};
    deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
    std::string packed(deflateBound(&stream, text.size()), '\0');
    stream.next_in = reinterpret_cast<Bytef*>(text.data());
    stream.avail_in = text.size();
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = packed.size();
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

TEST(Encodings, NamesSurvive) {
    const std::string latin = drawing(square("id='caf\xE9'"));
    std::string little = "\xFF\xFE";
    std::string big = "\xFE\xFF";
    for (const char c : latin) {
        little += {c, '\0'};
        big += {'\0', c};
    }
    for (const std::string& bytes :
         {little, big, "\xEF\xBB\xBF" + drawing(square("id='café'")), drawing(square("id='caf&#xe9;'"))}) {
        EXPECT_EQ(name_in(bytes), "café");
    }
    EXPECT_EQ(name_in("\r\n<?xml version='1.0' encoding='windows-1252'?>" + drawing(square("id='\x80'"))), "€");
    EXPECT_EQ(name_in("<?xml version='1.0' encoding='Shift_JIS'?>" + drawing(square("id='\x95\xC7'"))), "壁");
}

TEST(Encodings, DeclaredUtf16NeedsNoMark) {
    for (const std::string order : {"LE", "BE"}) {
        std::string bytes;
        for (const char c : "<?xml version='1.0' encoding='UTF-16" + order + "'?>" + drawing(square("id='caf\xE9'")))
            bytes += order == "LE" ? std::string{c, '\0'} : std::string{'\0', c};
        EXPECT_EQ(name_in(bytes), "café") << order;
    }
}

TEST(Encodings, NothingIsGuessed) {
    for (const char* text : {"<svg>\n<g id='é caf\xE9'/></svg>", "{\"lines\": [],\n\"name\":\"\xC3\xA9 ca\xE9\"}",
                             "<?xml version='1.0' encoding='ascii'?><svg>\n<g id='a caf\xE9'/></svg>"}) {
        const Diagnostic error = refusal(text);
        EXPECT_TRUE(says(error, "encoding", "0xE9 here is not text")) << text;
        EXPECT_EQ(std::pair(error.location.line, error.location.column), std::pair(2, 13)) << text;
        EXPECT_EQ(error.message.remedies.at(0).text, "save the file as UTF-8");
    }
    EXPECT_TRUE(says(refusal("<?xml version='1.0' encoding='utf-16'?><svg />"), "encoding", "declare it as UTF-8"));
}

TEST(Gzip, IsUnpackedWithinTheLimit) {
    const std::string packed = gzipped(drawing(square("id='a'")));
    EXPECT_EQ(name_in(packed, "LEVEL.SVGZ"), "a");
    EXPECT_TRUE(says(refusal(packed.substr(0, 40)), "format", "gzip"));
    EXPECT_TRUE(says(refusal(repeated(gzipped(std::string(1 << 20, ' ')), 257)), "limit", "256 MiB"));
}

TEST(Formats, WrongFilesAreNamed) {
    EXPECT_TRUE(says(refusal("version https://git-lfs.github.com/spec/v1\n", "a.svg"), "format", "Git LFS"));
    EXPECT_TRUE(says(refusal(" \n"), "format", "empty"));
    EXPECT_TRUE(says(refusal("hello"), "format", "neither"));
    EXPECT_TRUE(says(refusal("<html/>"), "format", "\"html\""));
    EXPECT_TRUE(says(refusal(std::string("\x89PNG\r\n\x1A\n\0\0\0\rIHDR", 16), "a.svg"), "format", "not text"));
    EXPECT_THROW(read_level("no-such-level.svg"), InputError);
}

TEST(Xml, EntitiesInstructionsAndPrefixesAreResolved) {
    const Level level =
        parse_level(R"(<!-- c --><?pi a?><!DOCTYPE svg [<!-- ]> --><!ENTITY ns "http://www.w3.org/2000/svg">
        <!ENTITY n 'a "b"'><!ENTITY box "<s:rect id='r' width='1' height='1'/>">]>
        <s:svg xmlns:s="&ns;" xmlns:l="http://www.w3.org/1999/xlink" xmlns:i="http://www.inkscape.org/namespaces/inkscape">
        <?xpacket?>&box;<s:use l:href="#r" i:label="&amp; &n;"/><rect xmlns="urn:other" width="1" height="1"/></s:svg>)",
                    "-");
    ASSERT_EQ(level.lines.size(), 2U);
    EXPECT_EQ(level.groups.at(0).name, "& a \"b\"");
    EXPECT_EQ(level.lines[0].location.line, 4);
}

TEST(Xml, FaultsAreRefusedWithTheirLine) {
    for (const char* text : {"<svg/>\n<svg/>", "<svg>\r</g>", "<svg/>\r\njunk", "<svg>\n<g a=1/></svg>",
                             "<svg>\n&gone;</svg>", "<svg>\n<g>", "<svg a=''\na=''/>", "<!-- -->\n"}) {
        const Diagnostic error = refusal(text);
        EXPECT_TRUE(error.code == "syntax" && error.location.line == 2) << text << ": " << error.message.text();
    }
    EXPECT_TRUE(says(refusal("<!DOCTYPE svg [<!ENTITY e SYSTEM 'e.xml'>]><svg>&e;</svg>"), "reference", "never read"));
}

TEST(Xml, EveryTruncationIsRefused) {
    const std::string text = "<?xml version='1.0'?><!DOCTYPE svg [<!ENTITY a 'b'>]>" +
                             drawing("<style><![CDATA[a{}]]></style><!-- -->" + square("id='&a;'"));
    for (std::size_t size = 0; size < text.size(); ++size)
        EXPECT_THROW(parse_level(text.substr(0, size), "a.svg"), InputError) << size;
}

TEST(References, StayUnderPermittedFolders) {
    const Folder folder;
    const auto parts = folder.write("kit/my parts.svg", drawing("<style>rect{fill:red}</style>" + square("id='a'")));
    const auto use = [](const std::string& file) { return drawing("<use href='" + file + "#a'/>"); };
    const Level level = read_level(folder.write("top.svg", use("kit/my%20parts.svg")));
    EXPECT_EQ(level.lines.at(0).fill.value().color, (Color{255, 0, 0}));
    EXPECT_EQ(level.sources.at(1), parts);

    const auto path = folder.write("levels/a.svg", "");
    std::filesystem::create_symlink(parts, folder / "levels/link.svg");
    EXPECT_TRUE(says(refusal(use("../kit/my parts.svg"), path), "reference", "outside"));
    EXPECT_TRUE(says(refusal(use("link.svg"), path), "reference", "outside"));
    EXPECT_TRUE(says(refusal(use("gone.svg"), path), "reference", "not found"));
    EXPECT_TRUE(says(refusal(use("file:parts.svg"), path), "reference", "fetched"));
    EXPECT_EQ(parse_level(use("my parts.svg"), path, {.include_folders = {folder / "kit"}}).lines.size(), 1U);
}

TEST(References, ImportsBringPrefabsButNoCycles) {
    const Folder folder;
    folder.write("kit/a.json",
                 R"({"defaults": {"depth": 3}, "prefabs": {"p": {"lines": [{"points": [[0,0],[1,0]]}]}}})");
    folder.write("kit/b.json", R"({"imports": ["a.json"]})");
    const Level level = read_level(
        folder.write("top.json", R"({"imports": ["kit/a.json", "kit/b.json"], "instances": [{"prefab": "p"}]})"));
    EXPECT_EQ(level.lines.at(0).settings.depth, 3);
    EXPECT_EQ(level.sources.size(), 3U);
    folder.write("kit/a.json", R"({"imports": ["b.json"]})");
    EXPECT_TRUE(says(refusal(R"({"imports": ["kit/a.json"]})", folder / "top.json"), "cycle", "imports"));
}

}  // namespace
}  // namespace splinebake::test
