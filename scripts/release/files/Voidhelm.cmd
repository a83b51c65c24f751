@echo off
rem Starts the server. Given a command, such as backup, it runs that instead.
rem Paths stay in quotes and out of bracketed blocks, since a folder's name may hold any sign.
setlocal DisableDelayedExpansion
set "voidhelm_python=%~dp0program-@VERSION@\python.exe"
if not exist "%voidhelm_python%" goto still_zipped

set "voidhelm_first=%~1"
if not defined voidhelm_first goto launch
if "%voidhelm_first%"=="--help" goto command
if "%voidhelm_first%"=="--version" goto command
if "%voidhelm_first:~0,2%"=="--" goto launch

:command
"%voidhelm_python%" -I -m voidhelm_bridge %*
exit /b %errorlevel%

:launch
title Voidhelm
"%voidhelm_python%" -I -m voidhelm_bridge launch %*
set "voidhelm_status=%errorlevel%"
if "%voidhelm_status%"=="0" exit /b 0
rem With this status, Voidhelm has said what went wrong and has waited already.
if "%voidhelm_status%"=="10" exit /b 10
echo.
echo Voidhelm has stopped (status %voidhelm_status%). No voyage is lost.
echo Double-click Voidhelm to start it again. It needs 64-bit Windows 10 or later.
echo If it will not start, unzip the download afresh: an antivirus may have taken a file from it.
pause
exit /b %voidhelm_status%

:still_zipped
echo Unzip Voidhelm first: right-click the zip file, and choose "Extract All".
echo Then double-click Voidhelm in the new folder, and keep it beside the folder program-@VERSION@.
pause
exit /b 1
