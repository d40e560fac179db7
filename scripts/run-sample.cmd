@echo off
rem Runs one sample under the agent, and first builds it if it is missing.
setlocal
set "ROOT=%~dp0.."
set "JAR=%ROOT%\agent\target\omp-agent.jar"
set "CLASSES=%ROOT%\samples\target\classes"
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"

if exist "%JAR%" if exist "%CLASSES%\omp\samples\Samples.class" goto run
echo Building omp-agent.jar and the samples... 1>&2
pushd "%ROOT%"
call mvn -B -q -pl samples -am compile
if errorlevel 1 exit /b 1
popd

:run
"%JAVA%" "-javaagent:%JAR%" -cp "%CLASSES%" omp.samples.Samples %*
exit /b %ERRORLEVEL%
