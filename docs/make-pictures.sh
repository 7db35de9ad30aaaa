#!/usr/bin/env bash
# Remakes the README's pictures, the gallery, the sheets of looks and objects, and the site's pictures. The script needs
# lifecube on PATH, ImageMagick, ffmpeg, Xvfb and xdotool.
set -euo pipefail
cd "$(dirname "$0")"
mkdir -p images
scratch="$(mktemp -d)"
trap 'rm -r "$scratch"' EXIT

tiles=()

add_tile() {
    local tile="$scratch/${#tiles[@]}.png"
    lifecube render "${@:2}" --resolution 240x200 --no-box -o "$tile"
    tiles+=(-label "$1" "$tile")
}

finish_sheet() {
    montage -background '#13151c' -fill '#dee1e8' -pointsize 14 "${tiles[@]}" -tile "${2:-7}x" -geometry +3+3 -quality 82 "$1"
    tiles=()
}

while IFS= read -r name; do
    best="$(sed -n 's/^ *best: \([0-9]*\),$/\1/p' "$(grep -lF "name: \"$name\"," ../presets/*.ron)")"
    add_tile "$name" --preset "$name" -n "${best:-0}"
done < <(lifecube presets --json | sed -n 's/^ *"name": "\(.*\)",$/\1/p')
finish_sheet images/gallery.jpg

for look in classic studio gilded ember frost neon colour-blind; do
    add_tile "$look" --preset reliquary -n 60 --look "$look"
done
finish_sheet images/looks.jpg

# The objects to draw are the codes in the Highlights table of catalogue.md.
while IFS= read -r code; do
    add_tile "$(lifecube catalogue | grep -E -- " $code( |$)" | head -1 | cut -c1-29 | tr -s ' ')" "$code"
done < <(sed -n 's/^|.*| .\(x[pq][^ ]*\). |$/\1/p' catalogue.md)
finish_sheet images/catalogue.jpg 4

lifecube render --preset little-gun -n 75 --resolution 490x280 -o "$scratch/gun-1.png"
lifecube render --preset two-way-gun -n 40 --resolution 490x280 -o "$scratch/gun-2.png"
montage -background '#13151c' "$scratch"/gun-?.png -geometry +3+3 -quality 85 images/guns.jpg

lifecube render --preset reliquary -n 60 --trace 64 --blur 12 --resolution 640x480 -o "$scratch/traced.png"
convert "$scratch/traced.png" -quality 88 images/traced.jpg

lifecube render --preset lotus -n 4 --frames 72 --every 0.5 --loop --orbit 50 --no-shadows --resolution 400x300 -o "$scratch/film.png"
# Sharing one palette among all frames cuts the GIF to a third of its size.
ffmpeg -v error -y -framerate 16 -i "$scratch/film-%04d.png" \
    -vf 'split[a][b];[a]palettegen=max_colors=128[p];[b][p]paletteuse=dither=none' images/film.gif

lifecube render --preset 445 -n 30 --resolution 720x540 -o "$scratch/still.png"
convert "$scratch/still.png" -quality 70 ../assets/web/still.webp
lifecube render --preset reliquary -n 60 --resolution 1200x630 -o "$scratch/preview.png"
convert "$scratch/preview.png" -quality 80 ../assets/web/preview.jpg
convert -background '#13151c' -density 1200 ../assets/web/icon.svg -resize 400x400 -gravity center -extent 512x512 \
    -strip PNG8:../assets/web/icon-512.png

# shellcheck disable=SC2016 # The inner shell expands the variables.
XDG_STATE_HOME="$scratch" xvfb-run --auto-servernum --server-args '-screen 0 1280x720x24' bash -c '
    lifecube --preset ice-fern & app=$!
    window="$(xdotool search --sync --onlyvisible --name ^Lifecube$)"
    xdotool windowmove "$window" 0 0 windowfocus "$window" sleep 2 key space 0
    for _ in $(seq 27); do xdotool key m sleep 0.3; done
    sleep 20 && import -window root images/window.png
    kill "$app"'

# The adder is filmed in the window, which draws its tags. Frames are 27 generations apart, a little more than the
# period, so that the ships seem to fly slowly while the sum is worked out quickly.
sed 's/^    camera:/    speed: 8,\n&/' ../presets/4-bit-adder.ron >"$scratch/adder.ron"
mkdir -p "$scratch/lifecube"
echo '(version: 1, retired_hints: ["drag", "preset", "rule", "lessons"])' >"$scratch/lifecube/settings.ron"
rm -f "$scratch"/lifecube/autosave*
# shellcheck disable=SC2016 # The inner shell expands the variables.
XDG_STATE_HOME="$scratch" xvfb-run --auto-servernum --server-args '-screen 0 1280x720x24' bash -c '
    lifecube "$XDG_STATE_HOME/adder.ron" & app=$!
    window="$(xdotool search --sync --onlyvisible --name ^Lifecube$)"
    xdotool windowmove "$window" 0 0 windowsize "$window" 1040 720 windowfocus "$window" sleep 8 key p sleep 2 key r sleep 5
    ffmpeg -v error -f x11grab -draw_mouse 0 -framerate 8/27 -video_size 1040x575 -i "$DISPLAY+0,40" -fps_mode passthrough -frames:v 68 \
        "$XDG_STATE_HOME/adder-%04d.png" & film=$!
    xdotool sleep 24 mousemove 126 110 sleep 0.5 mousedown 1 sleep 0.4 mouseup 1 sleep 0.4 mousemove 600 10
    wait "$film"
    kill "$app"'
ffmpeg -v error -y -framerate 9 -i "$scratch/adder-%04d.png" \
    -vf 'scale=832:-1:flags=area,split[a][b];[a]palettegen=max_colors=160[p];[b][p]paletteuse=dither=none' images/adder.gif
