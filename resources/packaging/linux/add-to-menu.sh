#!/bin/sh
# Put Common Ground in this user's menu, and have it open .cground files. With --remove, undo that.
set -eu

here=$(dirname "$(readlink -f "$0")")
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/commonground.desktop
icon=$data/icons/hicolor/scalable/apps/commonground.svg
type=$data/mime/packages/commonground.xml

if [ "${1:-}" = --remove ]; then
    rm -f "$entry" "$icon" "$type"
    echo "Common Ground is no longer in your menu."
else
    mkdir -p "${entry%/*}" "${icon%/*}" "${type%/*}"
    cp "$here/commonground.svg" "$icon"
    # A desktop entry wants these characters escaped twice: as an argument, and again as a value.
    program=$(printf '%s\n' "$here/commonground" | sed -e 's/[\\"`$]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
    {
        grep -v -e '^Exec=' -e '^#' "$here/commonground.desktop"
        # Through sh, because GNOME does not find a program with a per cent sign in its path.
        printf 'Exec=sh -c "exec \\\\"\\\\$@\\\\"" sh "%s" %%F\n' "$program"
    } >"$entry"
    cat >"$type" <<'XML'
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-commonground-session">
    <comment>Common Ground session</comment>
    <sub-class-of type="application/zip"/>
    <icon name="commonground"/>
    <glob pattern="*.cground"/>
  </mime-type>
</mime-info>
XML
    echo "Common Ground is in your menu. If you move its folder, run this again."
fi

if command -v update-mime-database >/dev/null && [ -d "${type%/*}" ]; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null && [ -d "${entry%/*}" ]; then update-desktop-database "${entry%/*}"; fi
