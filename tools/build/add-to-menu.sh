#!/bin/sh
# Put Werewolf Village in the applications menu. Run this again after moving the folder.
# The entry is written here and now because not every desktop tells an entry where it lies.
set -eu
here=$(cd "$(dirname "$0")" && pwd | sed 's/\\/\\\\/g')
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
mkdir -p "$menu"
# Path= takes nearly any folder name as it is, where Exec= would need it quoted.
cat > "$menu/werewolf-village.desktop" <<END
[Desktop Entry]
Type=Application
Name=Werewolf Village
Name[zh_CN]=狼人村落
Comment=Find the two wolves among nine villagers
Comment[zh_CN]=在九名村民中找出两个狼人
Path=$here
Exec=env ./WerewolfVillage %f
Icon=$here/werewolf-village.png
Terminal=false
Categories=Game;BoardGame;
StartupWMClass=WerewolfVillage
END
echo "Werewolf Village is now in the menu. 狼人村落已添加到菜单。"
