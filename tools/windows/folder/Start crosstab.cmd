@echo off
setlocal DisableDelayedExpansion
title crosstab
set "CROSSTAB_PYTHON=%~dp0python\python.exe"
if not exist "%CROSSTAB_PYTHON%" goto unopened
rem Python heeds these two even when it is isolated.
set "PYTHONEXECUTABLE="
set "__PYVENV_LAUNCHER__="

echo Starting crosstab. The page opens in your browser.
"%CROSSTAB_PYTHON%" -I -m crosstab serve
if "%ERRORLEVEL%"=="0" exit /b 0
goto wait

:unopened
echo crosstab cannot run from inside the zip, or away from its folder.
echo Right-click the zip, choose "Extract All", and start it in the new folder.

:wait
echo.
pause
exit /b 1
