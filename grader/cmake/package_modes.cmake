# Run by CPack on the staged files. CMake makes parent folders under the builder's umask,
# even with CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS.
execute_process(COMMAND chmod -R u=rwX,go=rX,a-s "${CPACK_TEMPORARY_DIRECTORY}"
  COMMAND_ERROR_IS_FATAL ANY)
