@echo off
setlocal DisableDelayedExpansion
set "CROSSTAB_PYTHON=%~dp0python\python.exe"
if not exist "%CROSSTAB_PYTHON%" goto unopened
rem Python heeds these two even when it is isolated.
set "PYTHONEXECUTABLE="
set "__PYVENV_LAUNCHER__="
set "CROSSTAB_LAUNCHER=%~nx0"
rem Only delayed expansion copies a line with any punctuation in it unharmed.
setlocal EnableDelayedExpansion
set "CROSSTAB_STARTED_AS=!CMDCMDLINE!"
setlocal DisableDelayedExpansion

"%CROSSTAB_PYTHON%" -I -m dropped
if not "%ERRORLEVEL%"=="0" goto wait
"%CROSSTAB_PYTHON%" -I -m crosstab %*
exit /b %ERRORLEVEL%

:unopened
echo crosstab cannot run from inside the zip, or away from its folder.
echo Right-click the zip, choose "Extract All", and start it in the new folder.
echo.
pause
exit /b 1

:wait
echo.
pause
rem Ends cmd too, which would run what follows an ampersand in a dropped name as a command.
exit
