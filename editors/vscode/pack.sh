#!/usr/bin/env bash
# Packs the extension, with the libraries that it needs, as out/hlotext.vsix or as the file named.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$(cd "$here/../.." && pwd)
# shellcheck source=tools/install.sh
source "$root/tools/install.sh"

vsix=$(realpath -m "${1:-$root/out/hlotext.vsix}")
need zip
need_npm "$here"
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

cd "$here"
mapfile -t libraries < <(npm ls --omit=dev --parseable --all | sed -n 's|.*/editors/vscode/||p')
mkdir "$stage/extension"
cp -R --parents package.json extension.js language-configuration.json syntaxes/*.json \
  "${libraries[@]}" "$stage/extension"
cp "$root/LICENSE" "$stage/extension/LICENSE.txt"

cd "$stage/extension"
npm pkg set version="$(grep -oP 'kVersion = "\K[^"]+' "$root/base/version.h")"
field() { node -p "require('./package.json').$1"; }

cat >"$stage/extension.vsixmanifest" <<END
<?xml version="1.0" encoding="utf-8"?>
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="$(field name)" Version="$(field version)" Publisher="$(field publisher)"/>
    <DisplayName>$(field displayName)</DisplayName>
    <Description>$(field description)</Description>
    <Properties><Property Id="Microsoft.VisualStudio.Code.Engine" Value="$(field engines.vscode)"/></Properties>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Dependencies/>
  <Assets><Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json" Addressable="true"/></Assets>
</PackageManifest>
END
cat >"$stage/[Content_Types].xml" <<'END'
<?xml version="1.0" encoding="utf-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
  <Default Extension=".js" ContentType="application/javascript"/>
  <Default Extension=".json" ContentType="application/json"/>
  <Default Extension=".txt" ContentType="text/plain"/>
  <Default Extension=".vsixmanifest" ContentType="text/xml"/>
</Types>
END

mkdir -p "$(dirname "$vsix")"
(cd "$stage" && zip --quiet -r -D -X - . -x '*.d.ts' '*.md') >"$vsix"
echo "$vsix"
