#!/usr/bin/env bash
# Past a limit of meshes, the refusal names it, within 1 GiB of memory. Names in a mesh stay text.
# usage: test_mesh_limits.sh CLEAVE SAMPLE.map
set -euo pipefail
# shellcheck source=tests/cli/expect.sh
. "$(dirname "$0")/../cli/expect.sh"
cleave=$1

capped() (
    ulimit -v 1048576
    exec "$cleave" "$@" --threads 2
)

python3 - <<'END'
import json, struct

def gltf(name, nodes):
    json.dump({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": nodes,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 30000, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 360000}],
        "buffers": [{"byteLength": 360000, "uri": "corners.bin"}],
    }, open(name, "w"))

open("corners.bin", "wb").write(struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 0, -1) * 10000)
mesh = {"mesh": 0}
gltf("one.gltf", [mesh])
gltf("instances.gltf", [{"children": list(range(1, 5001))}] + [mesh] * 5000)
gltf("doubling.gltf", [{"children": [i + 1, i + 1]} for i in range(40)] + [mesh])
gltf("deep.gltf", [{"children": [i + 1]} for i in range(50000)] + [mesh])
gltf("deepest_allowed.gltf", [{"children": [i + 1]} for i in range(1023)] + [mesh])
open("brackets.gltf", "w").write('{"extras":' + "[" * 1000000)

open("placing.map", "w").write('{ "classname" "worldspawn" }\n' + '{ "classname" "misc_mesh" "model" "one.gltf" }\n' * 5000)

runs = b"\xff\0\0\0" * (8192 * 8192 // 128)
open("vast.tga", "wb").write(struct.pack("<3B9x2H2B", 0, 0, 10, 8192, 8192, 24, 0) + runs)
open("pictures.mtl", "w").writelines(f"newmtl m{i}\nmap_Kd vast.tga\n" for i in range(400))
open("pictures.obj", "w").writelines(
    ["mtllib pictures.mtl\nv 0 0 0\nv 4 0 0\nv 0 0 -4\n"] + [f"usemtl m{i}\nf 1 2 3\n" for i in range(400)])
END
expect 1 'instances.gltf: error: with its instances.*limit of 33554432 triangles' capped compile instances.gltf
expect 1 'instances.gltf: error: .*limit of 33554432 triangles' capped clash instances.gltf
expect 1 'placing.map:3357: error: with what it places.*limit of 33554432 triangles' capped compile placing.map
expect 1 'doubling.gltf: error: .*limit of 4194304 nodes' capped compile doubling.gltf
expect 1 'deep.gltf: error: .*limit of 1024' capped compile deep.gltf
expect 0 'deepest_allowed.bsp' capped compile deepest_allowed.gltf --no-light
expect 1 'brackets.gltf: error: .*limit of 2048' capped compile brackets.gltf
expect 1 'pictures.obj: error: with vast.tga, the textures are over the limit of 2 GiB' capped compile pictures.obj
printf 'ply\nformat binary_little_endian 1.0\nelement vertex 2000000000\nproperty float x\nend_header\n' >counted.ply
expect 1 'counted.ply: error: .*no room for the 2000000000' capped compile counted.ply

# A name that leads to a pipe or a folder is a missing file.
triangle=$'v 0 0 0\nv 4 0 0\nv 0 0 -4\nf 1 2 3'
for make in mkfifo mkdir; do
    mkdir "$make"
    "$make" "$make"/{odd.mtl,odd.png,odd.obj,corners.bin}
    printf 'newmtl m\nmap_Kd odd.png\n' >"$make/plain.mtl"
    for file in odd plain; do printf 'mtllib %s.mtl\nusemtl m\n%s\n' $file "$triangle" >"$make/with_$file.obj"; done
    echo '{ "classname" "worldspawn" } { "classname" "misc_mesh" "model" "odd.obj" }' >"$make/placing.map"
    cp one.gltf "$make"
    expect 0 'odd.mtl is missing' timeout 20 "$cleave" compile "$make/with_odd.obj" --no-light
    expect 0 'odd.png is missing' timeout 20 "$cleave" compile "$make/with_plain.obj" --no-light
    expect 1 'the mesh odd.obj is not in' timeout 20 "$cleave" compile "$make/placing.map"
    (cd "$make" && expect 1 'corners.bin' timeout 20 "$cleave" compile one.gltf)
done

# Names of materials and elements decide no path, and come back from each format as text.
mkdir -p in/out
printf 'newmtl ../../up\nKd 1 0 0\n' >in/out/names.mtl
printf 'mtllib names.mtl\nusemtl ../../up\no ../"\033\377\n%s\n' "$triangle" >in/out/names.obj
elsewhere=$(find . -path ./in/out -prune -o -print | sort)
expect 0 'names.bsp' "$cleave" compile in/out/names.obj --no-light
for format in obj gltf; do expect 0 "again.$format" "$cleave" export in/out/names.bsp -o "in/out/again.$format"; done
find . -path ./in/out -prune -o -print | sort | diff <(echo "$elsewhere") -
python3 - <<'END'
import json
assert json.load(open("in/out/again.gltf", encoding="utf-8"))["nodes"][0]["name"] == '../"\x1b\xff'
assert 'o ../"?\xff\n' in open("in/out/again.obj", encoding="utf-8").read()
END
