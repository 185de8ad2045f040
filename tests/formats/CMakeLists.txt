find_package(ZLIB REQUIRED)

splinebake_tests(formats
  SOURCES
    convert_test.cpp editors_test.cpp files_test.cpp json_test.cpp limits_test.cpp markup_test.cpp pictures_test.cpp
    settings_test.cpp skins_test.cpp svg_geometry_test.cpp svg_style_test.cpp
  USES splinebake_image splinebake_load splinebake_platform fmt::fmt ZLIB::ZLIB)
