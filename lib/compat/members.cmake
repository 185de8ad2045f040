# C++ has no alias for a member, so these few edits are made to the copies that are installed. None changes a layout.
# keep(HEADER "text in it" "what that becomes")
keep(level/level.hpp "    const Group* enclosing_instance("
  "    const Group* instance_round(int group) const { return enclosing_instance(group); }\n    const Group* enclosing_instance(")
keep(bake/meshes.hpp "scene::Material material;" "scene::Material finish;")
keep(bake/meshes.hpp "std::vector<RenderMesh> meshes;" "std::vector<RenderMesh> paints;")
keep(bake/shape_builder.hpp "private:" "    std::vector<RenderMesh> build_paints() { return build_meshes(); }\n\nprivate:")
keep(scene/scene.hpp "std::vector<Geometry> pieces;" "std::vector<Geometry> slabs;")
keep(output/gltf/layout.hpp "private:" "    void write(Plane plane, Emitter& out) const;\n\nprivate:")
keep(formats/import/files.hpp "private:"
  "    Files(const std::vector<std::filesystem::path>& include_folders, Budget& budget, Warnings& warnings);\n\nprivate:")
keep(formats/import/import.hpp "struct Import {" "struct Import {\n    explicit Import(const ReadOptions& read_options);")
