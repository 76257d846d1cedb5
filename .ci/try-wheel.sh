#!/usr/bin/env bash
# What a student does first, with the wheel installed and no Rust on the PATH.
if command -v cargo || command -v rustc; then exit 1; fi
dragon test tests/programs/right/squares.set-of-points.py
coproc web { exec dragon web --port 0 --no-open; }
trap 'kill $!' EXIT
read -r _ url <&"${web[0]}"
[[ $(curl --silent --fail "${url%#*}") == *"page/main.js"* ]]
[[ $(curl --silent --fail "${url%#*}page/ko.json") == *"제출"* ]]
