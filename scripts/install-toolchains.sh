#!/usr/bin/env bash
# Installs, under .tools/, the tools whose messages make up the public vocabulary and the sample errors.
# These must be there already: gcc, g++, git, make, cmake, a JDK, rustup, node, micromamba, /usr/share/dict/words.
set -euo pipefail
mkdir -p "$(dirname "$0")/../.tools" && cd "$(dirname "$0")/../.tools"
[ -d conda ] || micromamba create -qy -p "$PWD/conda" -c conda-forge go mono
npm install --silent --prefix . typescript@5 pyright eslint@9 @eslint/js@9 typescript-eslint \
  eslint-plugin-react-hooks @types/node@20 react react-dom express webpack vue
python3 -m pip install -q --no-compile --upgrade --target python \
  django flask sqlalchemy pandas matplotlib pydantic pylint pillow selenium pyyaml requests
