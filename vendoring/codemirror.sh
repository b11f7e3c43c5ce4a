#!/bin/sh
# Bundles the editor, and gathers the licence of each package that goes into it.
set -eu
served=src/overseer/web/static/codemirror
esbuild vendoring/codemirror.js --bundle --minify --format=esm --outfile=$served/codemirror.min.js
for licence in node_modules/@codemirror/*/LICENSE node_modules/@lezer/*/LICENSE node_modules/@marijn/*/LICENSE \
    node_modules/crelt/LICENSE node_modules/style-mod/LICENSE node_modules/w3c-keyname/LICENSE; do
    package=${licence#node_modules/}
    printf '%s\n\n%s\n\n\n' "${package%/LICENSE}" "$(cat "$licence")"
done > $served/LICENSE
