find_package(Iconv REQUIRED)
find_package(tinyxml2 REQUIRED)
find_package(ZLIB REQUIRED)

splinebake_module(formats
  SOURCES
    read.cpp
    text/decode.cpp text/place.cpp text/scanner.cpp text/spelling.cpp text/strings.cpp
    css/color.cpp css/matcher.cpp css/named_colors.cpp css/selector.cpp css/selector_parser.cpp css/syntax.cpp
    settings/overrides.cpp settings/rules.cpp settings/slips.cpp
    import/budget.cpp import/files.cpp import/level_builder.cpp import/measure.cpp import/textures.cpp
    import/warnings.cpp
    svg/cascade.cpp svg/clips.cpp svg/doctype.cpp svg/document.cpp svg/length.cpp svg/markup.cpp svg/masks.cpp
    svg/page.cpp svg/painter.cpp svg/path_builder.cpp svg/path_data.cpp svg/reader.cpp svg/scene.cpp svg/shapes.cpp
    svg/style.cpp svg/xml_text.cpp
    json/fields.cpp json/items.cpp json/library.cpp json/parser.cpp json/paths.cpp json/reader.cpp json/value.cpp
    export/flat_line.cpp export/json_writer.cpp export/svg_text.cpp export/svg_writer.cpp
  USES splinebake::level
  PRIVATE splinebake::platform splinebake::ribbon fmt::fmt Iconv::Iconv tinyxml2::tinyxml2 ZLIB::ZLIB)
