"""Run in Blender: imports each .glb after "--", and fails unless every collider is a manifold solid."""

import sys

import bmesh
import bpy
import numpy

if "bool" not in vars(numpy):
    numpy.bool = bool  # Blender 3.4's glTF add-on uses an alias that NumPy 1.24 dropped.

for path in sys.argv[sys.argv.index("--") + 1:]:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=path)
    colliders = [each for each in bpy.data.objects if each["splinebake"]["kind"] == "collider"]
    assert colliders, f"{path} has no collider"
    for collider in colliders:
        mesh = bmesh.new()
        mesh.from_mesh(collider.data)
        assert all(edge.is_contiguous for edge in mesh.edges), f"{path}: {collider.name} has a bad edge"
        assert all(vertex.is_manifold for vertex in mesh.verts), f"{path}: {collider.name} has a bad vertex"
        assert mesh.calc_volume(signed=True) > 0, f"{path}: {collider.name} is inside out"
    for body in (each for each in bpy.data.objects if "followRoute" in each["splinebake"]):
        scene = bpy.context.scene
        scene.frame_set(0)
        start = body.matrix_world.translation.copy()
        scene.frame_set(round(scene.render.fps * body["splinebake"]["followSeconds"] / 2))
        assert (body.matrix_world.translation - start).length > 1, f"{path}: {body.name} does not move"
        print("moves:", body.name)
