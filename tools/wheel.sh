#!/usr/bin/env bash
# Leaves the release wheel, for x86-64 Linux with glibc 2.17 or later, and the sdist in out/dist.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=tools/install.sh
source "$root/tools/install.sh"

tools=$cache/conda-wheel work=$root/out/wheel dist=$root/out/dist
need_compiler cmake ninja-build make
# The compiler has its own old glibc. These are the last abseil and re2 that come as archives.
need_conda "$tools" python=3.12 gxx_linux-64=12 sysroot_linux-64=2.17 libabseil-static=20220623.0 \
  re2=2020.06.01 zlib zstd-static nlohmann_json=3.11 "$nanobind" 'scikit-build-core>=1.0' \
  python-build wheel auditwheel patchelf

export PATH=$tools/bin:$PATH CMAKE_PREFIX_PATH=$tools CXX=x86_64-conda-linux-gnu-g++
unset PYTHONPATH CXXFLAGS LDFLAGS
rm -rf "$dist" "$work"

# conda-forge has no protozero. The system's headers for it must come without those for glibc.
mkdir -p "$work/protozero"
ln -s /usr/include/protozero "$work/protozero/"

settings=(
  -DHLOTEXT_PROTOZERO_INCLUDE="$work/protozero"
  # A wheel that is handed out must get the fixes of the C library that it runs on.
  -DHLOTEXT_STATIC_LIBC=OFF
  -DCMAKE_EXE_LINKER_FLAGS='-static-libstdc++ -static-libgcc -Wl,--gc-sections'
  # Not libgcc: glibc unwinds a thread that Python ends with the shared one.
  -DCMAKE_MODULE_LINKER_FLAGS='-static-libstdc++ -Wl,--gc-sections'
  # Its arithmetic does come from the archive, since an old system's lacks some.
  -DCMAKE_CXX_STANDARD_LIBRARIES=-lgcc
)

python -m build --no-isolation --wheel --outdir "$work/linked" -Cbuild-dir="$work/build" \
  "${settings[@]/#-D/-Ccmake.define.}" "$root"

# This compiler writes the path of its own libraries into all that it links.
wheel unpack --dest "$work/unpacked" "$work"/linked/*.whl
patchelf --remove-rpath "$work"/unpacked/*/{hlotext/*.so,*.data/scripts/hlo}
wheel pack --dest-dir "$work/linked" "$work"/unpacked/*

# There is nothing to repair: this gives the wheel its tag, or fails if it has not earned it.
auditwheel repair --plat manylinux_2_17_x86_64 --only-plat --wheel-dir "$dist" "$work"/linked/*.whl
python -m build --no-isolation --sdist --outdir "$dist" "$root"
ls "$dist"/*
