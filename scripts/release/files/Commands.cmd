@echo off
rem Opens a prompt at which voidhelm is a command.
setlocal DisableDelayedExpansion
if not exist "%~dp0Voidhelm.cmd" goto still_zipped
title Voidhelm commands
set "PATH=%~dp0;%PATH%"
rem A backup that was written beside the download would be thrown away with it.
cd /d "%USERPROFILE%"
echo Type a command, and press Enter. Files go in the folder that the prompt shows.
echo.
echo   voidhelm backup friday.sqlite3      copies every voyage to one file
echo   voidhelm restore friday.sqlite3     puts that copy back; close Voidhelm's own window first
echo   voidhelm log                        lists the voyages
echo   voidhelm --help                     lists the other commands
echo.
"%ComSpec%" /d /k
exit /b

:still_zipped
echo Unzip Voidhelm first: right-click the zip file, and choose "Extract All".
pause
exit /b 1
