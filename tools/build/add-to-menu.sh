#!/bin/sh
# Put Werewolf Village in the applications menu. Run this again after moving the folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
mkdir -p "$menu"
{
    grep -v -e '^#' -e '^Exec=' -e '^Icon=' "$here/werewolf-village.desktop"
    # Path= takes any folder name as it is, where Exec= would need it quoted.
    printf '%s\n' "Path=$here" "Icon=$here/werewolf-village.png" 'Exec=env ./WerewolfVillage %f'
} > "$menu/werewolf-village.desktop"
echo "Werewolf Village is now in the menu. 狼人村落已添加到菜单。"
