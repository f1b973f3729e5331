@echo off
rem Set up whatever is missing, then run photobrowser: the window, or a command such as "index FOLDER".
setlocal
rem Each is tried, not looked for: without Python, Windows has a "python" that only opens its Store.
set "check=import sys; sys.exit(sys.hexversion < 0x3080000)"
set "python=py -3"
call %python% -c "%check%" >nul 2>&1
if %errorlevel% equ 0 goto found
set "python=python"
call %python% -c "%check%" >nul 2>&1
if %errorlevel% equ 0 goto found
set "python=uv run --no-project --python 3.13"
call uv --version >nul 2>&1
if %errorlevel% equ 0 goto found
echo photobrowser needs Python. Install 3.13 from https://www.python.org/downloads/, or install uv. 1>&2
goto failed

:found
call %python% "%~dp0set_up.py"
if %errorlevel% neq 0 goto failed
"%~dp0..\.venv\Scripts\photobrowser.exe" %*
exit /b %errorlevel%

:failed
rem After a double click, the console would close before the message could be read.
if "%~1"=="" pause
exit /b 1
