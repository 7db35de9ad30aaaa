#!/usr/bin/env bash
# Remakes the README's film and screenshot, and the gallery. It needs lifecube on PATH, ImageMagick,
# ffmpeg, Xvfb and xdotool.
set -euo pipefail
cd "$(dirname "$0")"
mkdir -p images
scratch="$(mktemp -d)"
trap 'rm -r "$scratch"' EXIT

# The generation at which a preset looks most like itself.
generation_of() {
    case "$1" in
        Replicator) echo 14 ;;
        Architecture | "Expanding shell") echo 18 ;;
        Crystal | Pyramid | "Pulse waves" | Snowflake | Seeds) echo 24 ;;
        "Glider"* | "Ghost glider" | *dart | *ship | Pulsar | Toad | Blinker | R-pentomino | Acorn | Rabbits | Diehard) echo 0 ;;
        Maze | "Day & Night" | "Gosper glider gun" | Pyrite | "Gold moon" | Dice) echo 120 ;;
        *) echo 55 ;;
    esac
}

tiles=()
while IFS= read -r name; do
    tile="$scratch/${#tiles[@]}.png"
    lifecube render --preset "$name" -n "$(generation_of "$name")" --resolution 240x200 --shadows --no-box -o "$tile"
    tiles+=(-label "$name" "$tile")
done < <(lifecube presets --json | sed -n 's/^ *"name": "\(.*\)",$/\1/p')
montage -background '#13151c' -fill '#dee1e8' -pointsize 14 "${tiles[@]}" -tile 7x -geometry +3+3 -quality 82 images/gallery.jpg

lifecube render --preset pyroclastic -n 4 --frames 60 --orbit 70 --resolution 480x320 --shadows --no-box -o "$scratch/film.png"
# One palette for the whole film makes it a third of the size.
ffmpeg -v error -y -framerate 15 -i "$scratch/film-%04d.png" \
    -vf 'split[a][b];[a]palettegen=max_colors=96[p];[b][p]paletteuse=dither=none' images/film.gif

# shellcheck disable=SC2016 # The inner shell expands these.
XDG_STATE_HOME="$scratch" xvfb-run --auto-servernum --server-args '-screen 0 1280x720x24' bash -c '
    lifecube --preset pyroclastic & app=$!
    window="$(xdotool search --sync --onlyvisible --name ^Lifecube$)"
    xdotool windowmove "$window" 0 0 windowfocus "$window" sleep 1 key space 0
    for _ in $(seq 62); do xdotool key m sleep 0.15; done
    sleep 2 && import -window root images/window.png
    kill "$app"'
