#!/usr/bin/env bash
# Mesa forgives much that other drivers do not, so every shader must be plain ASCII and pass Khronos's own compiler.
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../../shaders"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

if LC_ALL=C grep -rn '[^ -~]' .; then exit 1; fi

# check VERTEX FRAGMENT...: joins and links them as gl::Program does, for the desktop and for WebGL.
check() {
  local version
  for version in '330 core' '300 es'; do
    { echo "#version $version"; cat common.glsl "$1"; } >"$work/program.vert"
    { echo "#version $version"; cat common.glsl "${@:2}"; } >"$work/program.frag"
    glslangValidator -l "$work/program.vert" "$work/program.frag" >"$work/said" || { echo "$version: $*"; cat "$work/said"; exit 1; }
  done
  printf '%s\n' "$@" >>"$work/checked"
}

for name in cover stroke sky/star ships/lander ships/plume ships/shadow; do check "$name".{vert,frag}; done
for name in sun earth; do check sky/disc.vert "sky/$name.frag"; done
for material in regolith rock; do
  check ground/ground.vert ground/{ground,"$material",ground_scarred}.frag
  for shadow in shadow no_shadow; do
    check ground/ground.vert ground/{ground,"$material","$shadow",ground_calm}.frag
    check ground/ground.vert ground/{ground,"$material","$shadow",dust,ground_dusty}.frag
  done
done
check ground/pad.vert ground/{dust,pad}.frag

# None may be left out.
diff <(find . -name '*.vert' -printf '%P\n' -o -name '*.frag' -printf '%P\n' | sort) <(sort -u "$work/checked")
