# The sources that tie the families' tables to the rest. Each table has one of its own, so that the
# linker takes no other.
set(PQCPP_GENERATED "${PROJECT_BINARY_DIR}/generated")
set(PQCPP_TABLE_SOURCES "")
set(PQCPP_HOSTED_TABLE_SOURCES "")
set(PQCPP_ACCESSOR_SOURCES "")

function(pqcpp_generate name content)
  file(CONFIGURE OUTPUT "${PQCPP_GENERATED}/${name}" CONTENT "${content}" @ONLY)
endfunction()

set(declarations "")
set(includes "")
set(tables "")
set(rows "")
set(core_includes "")
set(core_tables "")
foreach(family IN LISTS PQCPP_ALL_FAMILIES)
  foreach(table IN LISTS PQCPP_${family}_TABLES)
    set(declaration "namespace pqcpp { struct Table; namespace tables { extern const Table k${table}; } }\n")
    set(include "")
    set(value "{}")
    if(family IN_LIST PQCPP_BUILT_FAMILIES)
      set(include "#include \"${PQCPP_${family}_FOLDER}/parameters.h\"\n")
      set(compiled "")
      foreach(backend enumerator IN ZIP_LISTS PQCPP_BACKENDS PQCPP_BACKEND_ENUMERATORS)
        if(NOT compiled OR NOT (family IN_LIST PQCPP_BORROWS_FOR_${backend} OR family IN_LIST PQCPP_HOSTED_FAMILIES))
          set(latest ${enumerator})
        endif()
        string(APPEND compiled ", ${latest}")
      endforeach()
      set(value "tableOf<${family}::k${table}Sets${compiled}>()")
      string(APPEND declarations "${declaration}")
      string(APPEND includes "${include}")
      list(APPEND tables "&pqcpp::tables::k${table}")
      list(APPEND rows "pqcpp::${family}::k${table}Sets")
      if(NOT family IN_LIST PQCPP_HOSTED_FAMILIES)
        string(APPEND core_includes "${include}")
        list(APPEND core_tables "Built<${family}::k${table}Sets, &tables::k${table}>")
      endif()
    endif()
    pqcpp_generate(table_${table}.cpp "#include \"core/table.h\"
${include}${declaration}constinit const pqcpp::Table pqcpp::tables::k${table} = ${value};
")
    # A shared library exports namespace CryptoPP::PQC alone.
    pqcpp_generate(accessor_${table}.cpp "#include \"pqcpp/export.h\"
${declaration}namespace CryptoPP::PQC::detail {
PQCPP_API const pqcpp::Table& ${table}Sets() { return pqcpp::tables::k${table}; }
}
")
    if(family IN_LIST PQCPP_HOSTED_FAMILIES)
      list(APPEND PQCPP_HOSTED_TABLE_SOURCES "${PQCPP_GENERATED}/table_${table}.cpp")
    else()
      list(APPEND PQCPP_TABLE_SOURCES "${PQCPP_GENERATED}/table_${table}.cpp")
    endif()
    list(APPEND PQCPP_ACCESSOR_SOURCES "${PQCPP_GENERATED}/accessor_${table}.cpp")
  endforeach()
endforeach()

list(JOIN tables ", " tables)
list(JOIN rows ", " rows)
list(JOIN PQCPP_OMITTED_FAMILIES ", " omitted)
pqcpp_generate(tables.h "#pragma once
${declarations}#define PQCPP_BUILT_TABLES ${tables}
")
pqcpp_generate(rows.h "#pragma once
${includes}#define PQCPP_BUILT_ROWS ${rows}
#define PQCPP_OMITTED_FAMILIES \"${omitted}\"
")

# For src/c/schemes.cpp.
if(lms IN_LIST PQCPP_BUILT_FAMILIES)
  list(APPEND core_tables "Built<lms::kHssSha256Sets>")
endif()
list(JOIN core_tables ", " core_tables)
pqcpp_generate(core_tables.h "#pragma once
${core_includes}${declarations}#define PQCPP_CORE_TABLES ${core_tables}
")
