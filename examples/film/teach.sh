#!/bin/sh
# Makes docs/teach.gif from the real command, on a screen of its own. "make film" runs it.
set -eu
cd "$(dirname "$0")/../.."
work=$(mktemp -d)
trap 'kill $started 2>/dev/null; sleep 1; rm -rf "$work"' EXIT
cp examples/plans/guests.csv "$work"
export HOME="$work" XDG_CONFIG_HOME="$work" PATH="$PWD/bin:$PATH" FAST_BROWSER_LOG_LEVEL=warn FAST_BROWSER_BROWSER="$work/browser"
# The whole page in half of a small screen, with no bar of warnings.
printf '#!/bin/sh\nexec "%s" --test-type --force-device-scale-factor=0.7 "$@"\n' "$(command -v chromium || command -v google-chrome)" >"$work/browser"
chmod +x "$work/browser"

Xvfb -displayfd 3 -fbdir "$work" -nolisten tcp -screen 0 1040x600x24 3>"$work/display" &
started=$!
until [ -s "$work/display" ]; do sleep 0.2; done
DISPLAY=:$(cat "$work/display")
export DISPLAY
mkdir "$work/openbox"
echo '<openbox_config xmlns="http://openbox.org/3.4/rc"><applications><application class="*"><decor>no</decor></application></applications></openbox_config>' >"$work/openbox/rc.xml"
openbox &
started="$! $started"
fast-browser demo --serve 127.0.0.1:8080 >/dev/null &
started="$! $started"
(cd "$work" && exec xterm -T Terminal -fa Monospace -fs 8.5 -b 12 -bg '#111827' -fg '#e5e7eb' -geometry 82x41+0+0 -e script -qfc "PS1='$ ' sh" output) &
started="$! $started"

frames=0
# frame HUNDREDTHS: a picture of the screen, to be shown for so long.
frame() {
	frames=$((frames + 1))
	cp "$work/Xvfb_screen0" "$work/$frames.xwd"
	echo "-delay $1 $work/$frames.xwd" >>"$work/frames"
}
says() { grep -qs "$1" "$work/output"; }
await() { timeout 90 sh -c "until grep -qs '$1' '$work/output'; do sleep 0.2; done"; }
focus() { xdotool search --sync --onlyvisible --name "^$1" windowactivate --sync; }
enter() {
	xdotool type --delay 40 "$1"
	sleep 0.5
	frame "${2:-70}"
}

await '\$ '
sleep 1 # for the window manager
focus Terminal
xdotool type 'cat guests.csv
'
# shellcheck disable=SC1004 # the terminal's shell takes the backslash
enter 'fast-browser teach guests --rows guests.csv \
  --start-url http://127.0.0.1:8080/guests' 250
xdotool key Return
await 'I have done it'
xdotool search --sync --onlyvisible --name '^fast-browser demo' windowsize 440 600 windowmove 600 0 windowactivate --sync
sleep 3
frame 300

# The person enters the first row.
xdotool mousemove 820 300 mousemove 612 300 click 1 key Tab
IFS=, read -r name seat _ <<ROW
$(sed -n 2p "$work/guests.csv")
ROW
enter "$name"
enter "	$seat"
enter '	 '
enter '	 ' 150

focus Terminal
enter 'y
' 10
await 'Allow this plan'
frame 500
enter p 60
xdotool key Return
looks=0
until says 'Job job-'; do
	looks=$((looks + 1))
	[ "$looks" -lt 3000 ]
	sleep 0.01
	[ $((looks % 10)) -ne 0 ] || frame 40
done
frame 600 # before the browser has closed
says 'Saved as the flow'

# One palette for all frames lets each hold only what has changed.
convert "$work/2.xwd" "$work/$frames.xwd" -append +dither -colors 64 "$work/palette.gif"
# shellcheck disable=SC2046 # each line of the file is three arguments
convert $(cat "$work/frames") +dither -remap "$work/palette.gif" -layers Optimize docs/teach.gif
