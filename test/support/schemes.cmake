# Read by ctest, before a script that adds tests for each parameter set: see pqcpp_scheme_tests().
# It sets `schemes`, and for each of them <name>_family, _kind, _cost, _is_representative and
# _is_stateful.
set(schemes "")
if(EXISTS "${lister}")
  execute_process(COMMAND ${emulator} "${lister}" OUTPUT_VARIABLE rows COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[^\r\n]+" rows "${rows}")
  foreach(row IN LISTS rows)
    string(REPLACE "," ";" row "${row}")
    list(POP_FRONT row name)
    list(POP_FRONT row ${name}_family ${name}_kind ${name}_cost ${name}_is_representative
      ${name}_is_stateful)
    list(APPEND schemes ${name})
  endforeach()
endif()
if(NOT schemes)
  add_test(list_schemes_NOT_BUILT list_schemes_NOT_BUILT)
endif()

# scheme_test(<name> <environment> <command>...): like pqcpp_add_test(), and skipped if the CPU
# lacks the back end.
function(scheme_test name environment)
  if(name MATCHES "^slow\\.")
    if(NOT CTEST_CONFIGURATION_TYPE MATCHES "^[Ss][Ll][Oo][Ww]$")
      return()
    endif()
    set(label LABELS slow)
  endif()
  add_test(${name} ${emulator} ${ARGN})
  set_tests_properties(${name} PROPERTIES ${label} ENVIRONMENT "${environment}"
    SKIP_REGULAR_EXPRESSION "this CPU or build lacks the back end")
endfunction()

# backend_tests(<name> <command>...): <name>.<backend> for each.
function(backend_tests name)
  foreach(backend IN LISTS backends)
    scheme_test(${name}.${backend} PQCPP_BACKEND=${backend} ${ARGN})
  endforeach()
endfunction()
