; The Windows installer. installer.py runs this, and defines the names in capitals that it uses.

; NSIS for Windows comes with a 32-bit stub alone, which a 64-bit Wine cannot run. Debian's has both.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
  Target amd64-unicode
!else
  Target x86-unicode
!endif
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!define ENGLISH "Werewolf Village"
!define CHINESE "狼人村落"
!define PROGRAM "$INSTDIR\${NAME}.exe"
!define SECONDS_TO_QUIT 30

Name "$(Title)"
BrandingText "$(Title) ${VERSION}"
OutFile "${SETUP}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${KEY}" InstallLocation
AllowSkipFiles off

!define MUI_ICON "${PICTURES}\icon.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${PICTURES}\side.bmp"

!define MUI_WELCOMEPAGE_TITLE "$(Title)"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!insertmacro MUI_PAGE_WELCOME
!define MUI_DIRECTORYPAGE_TEXT_TOP "$(Where)"
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE CheckFolder
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "$(Ready)"
!define MUI_FINISHPAGE_TEXT "$(Installed)"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_FINISHPAGE_RUN_TEXT "$(Play)"
!define MUI_FINISHPAGE_NOREBOOTSUPPORT
!insertmacro MUI_PAGE_FINISH

!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(Keeps)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; Windows's own language chooses between these. The first serves for any other.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese
; NSIS's choice for Chinese is a bitmap font from before Windows Vista.
SetFont /LANG=${LANG_SIMPCHINESE} "Microsoft YaHei UI" 9

!macro Say name english chinese
  LangString ${name} ${LANG_ENGLISH} "${english}"
  LangString ${name} ${LANG_SIMPCHINESE} "${chinese}"
!macroend
!insertmacro Say Title "${ENGLISH}" "${CHINESE}"
!insertmacro Say Welcome \
  "Nine villagers, and two of them are wolves. Find them, or be them.$\n$\nThis installs the game for you alone, and needs no administrator.$\n$\nIf you have it already, it is replaced, and your games, decks and progress are kept. If it is running, it saves and closes first." \
  "九位村民，其中两位是狼人。找出他们，或者成为他们。$\n$\n游戏只为你自己安装，不需要管理员权限。$\n$\n如果已经装过，会换成这个版本，你的对局、牌组和进度都会保留。游戏若正在运行，会先保存并退出。"
!insertmacro Say Where \
  "The game goes into this folder. Most people leave it as it is." \
  "游戏将安装到下面的文件夹，通常不需要更改。"
!insertmacro Say Unwritable \
  "You may not write to $INSTDIR. Please choose another folder." \
  "没有权限写入 $INSTDIR，请另选一个文件夹。"
!insertmacro Say Ready "The village is ready" "村落已经就绪"
!insertmacro Say Installed \
  "You will find ${ENGLISH} on the desktop and in the Start menu." \
  "桌面和开始菜单里都有“${CHINESE}”的图标。"
!insertmacro Say Play "Play now" "现在开始游戏"
!insertmacro Say Keeps \
  "This removes the game. Your games, decks and progress stay on this computer, and will be there if you install it again." \
  "即将卸载游戏。你的对局、牌组和进度会留在这台电脑上，重新安装后可以接着玩。"
!insertmacro Say Closing "Saving and closing the game..." "正在保存并退出游戏……"
!insertmacro Say StillRunning \
  "${ENGLISH} is still running. Please close it, and then click Retry." \
  "${CHINESE}仍在运行。请先退出游戏，再点击“重试”。"
!insertmacro Say Unchanged "Nothing has been changed." "没有做任何更改。"
!insertmacro Say OldWindows \
  "${ENGLISH} needs 64-bit Windows 10 or newer." \
  "${CHINESE}需要 64 位的 Windows 10 或更新的系统。"

VIProductVersion "${VERSION}.0"
!macro Describe language title description
  VIAddVersionKey /LANG=${language} ProductName "${title}"
  VIAddVersionKey /LANG=${language} FileDescription "${description}"
  VIAddVersionKey /LANG=${language} ProductVersion "${VERSION}"
  VIAddVersionKey /LANG=${language} FileVersion "${VERSION}"
  VIAddVersionKey /LANG=${language} LegalCopyright ""
!macroend
!insertmacro Describe ${LANG_ENGLISH} "${ENGLISH}" "${ENGLISH} Setup"
!insertmacro Describe ${LANG_SIMPCHINESE} "${CHINESE}" "${CHINESE}安装程序"

; The installer and the uninstaller each need their own copy of a function.
!macro SharedFunctions un
  ; Sets $0 to 1 if the installed program is running, for then it cannot be opened for writing.
  Function ${un}IsRunning
    StrCpy $0 0
    ${If} ${FileExists} "${PROGRAM}"
      ClearErrors
      FileOpen $1 "${PROGRAM}" a
      ${If} ${Errors}
        StrCpy $0 1
      ${Else}
        FileClose $1
      ${EndIf}
    ${EndIf}
  FunctionEnd

  ; Presses the close button of each window of the installed program, and of no other pygame game.
  Function ${un}CloseWindows
    StrCpy $1 0
    ${Do}
      FindWindow $1 "pygame" "" 0 $1
      ${IfThen} $1 = 0 ${|} ${Break} ${|}
      System::Call "user32::GetWindowThreadProcessId(p r1, *i .r2)"
      System::Call "kernel32::OpenProcess(i 0x1000, i 0, i r2) p .r2" ; For its name alone.
      System::Call "kernel32::QueryFullProcessImageNameW(p r2, i 0, w .r3, *i ${NSIS_MAX_STRLEN})"
      System::Call "kernel32::CloseHandle(p r2)"
      System::Call 'kernel32::GetLongPathNameW(w r3, w .r3, i ${NSIS_MAX_STRLEN})'
      System::Call 'kernel32::GetLongPathNameW(w "${PROGRAM}", w .r4, i ${NSIS_MAX_STRLEN})'
      ${If} $3 == $4
        System::Call "user32::PostMessageW(p r1, i ${WM_CLOSE}, p 0, p 0)"
      ${EndIf}
    ${Loop}
  FunctionEnd

  ; The game is never killed: if it cannot save, it is asking the player what to do.
  Function ${un}QuitGame
    ${Do}
      ${For} $5 1 ${SECONDS_TO_QUIT}
        Call ${un}IsRunning
        ${IfThen} $0 = 0 ${|} Return ${|}
        ; Again now and then, for a game that had no window yet.
        IntOp $0 $5 % 10
        ${If} $0 = 1
          DetailPrint "$(Closing)"
          Call ${un}CloseWindows
        ${EndIf}
        Sleep 1000
      ${Next}
    ${LoopUntil} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillRunning)" /SD IDCANCEL IDCANCEL`
    Abort "$(Unchanged)"
  FunctionEnd

  ; Only what an installer put there. The shortcuts may be in either language.
  Function ${un}RemoveGame
    Call ${un}QuitGame
    RMDir /r "$INSTDIR\_internal"
    RMDir /r "$INSTDIR\licences"
    Delete "${PROGRAM}"
    Delete "$INSTDIR\${UNINSTALLER}"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\${ENGLISH}.lnk"
    Delete "$SMPROGRAMS\${CHINESE}.lnk"
    Delete "$DESKTOP\${ENGLISH}.lnk"
    Delete "$DESKTOP\${CHINESE}.lnk"
  FunctionEnd
!macroend
!insertmacro SharedFunctions ""
!insertmacro SharedFunctions "un."

Function .onInit
  ${IfNot} ${RunningX64}
  ${OrIfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "$(OldWindows)" /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

; A folder that holds other things gets a folder of ours inside it, so that we never delete theirs.
Function TakeOwnFolder
  ReadRegStr $1 HKCU "${KEY}" InstallLocation
  ${DoUntil} $INSTDIR == $1
    ${DirState} "$INSTDIR" $0
    ${IfThen} $0 <> 1 ${|} Return ${|}
    ${IfThen} ${FileExists} "${PROGRAM}" ${|} Return ${|}
    StrCpy $INSTDIR "$INSTDIR\${NAME}"
  ${Loop}
FunctionEnd

Function CheckFolder
  Call TakeOwnFolder
  ClearErrors
  CreateDirectory "$INSTDIR"
  GetTempFileName $0 "$INSTDIR"
  ${If} ${Errors}
    MessageBox MB_ICONEXCLAMATION "$(Unwritable)"
    Abort
  ${EndIf}
  Delete $0
FunctionEnd

Section
  Call TakeOwnFolder
  ; A copy that was installed in another folder would be left with no way to uninstall it.
  Push $INSTDIR
  ReadRegStr $0 HKCU "${KEY}" InstallLocation
  ${If} $0 != ""
  ${AndIf} ${FileExists} "$0\${NAME}.exe"
    StrCpy $INSTDIR $0
    Call RemoveGame
  ${EndIf}
  Pop $INSTDIR
  ; Files of an older version would be found and loaded by this one.
  Call RemoveGame

  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\${UNINSTALLER}"
  File /r "${BUNDLE}\*"
  CreateShortcut "$SMPROGRAMS\$(Title).lnk" "${PROGRAM}"
  CreateShortcut "$DESKTOP\$(Title).lnk" "${PROGRAM}"

  WriteRegStr HKCU "${KEY}" DisplayName "$(Title)"
  WriteRegStr HKCU "${KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${KEY}" DisplayIcon "${PROGRAM}"
  WriteRegStr HKCU "${KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${KEY}" UninstallString '"$INSTDIR\${UNINSTALLER}"'
  WriteRegStr HKCU "${KEY}" QuietUninstallString '"$INSTDIR\${UNINSTALLER}" /S'
  WriteRegDWORD HKCU "${KEY}" NoModify 1
  WriteRegDWORD HKCU "${KEY}" NoRepair 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${KEY}" EstimatedSize $0
SectionEnd

Section Uninstall
  Call un.RemoveGame
  DeleteRegKey HKCU "${KEY}"
SectionEnd
