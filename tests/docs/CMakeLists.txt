# The Markdown pages: docs/slides/README.md gives the rules.
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

function(add_docs_test name script)
  add_test(NAME docs-${name} COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/${script}" ${ARGN})
  set_tests_properties(docs-${name} PROPERTIES TIMEOUT 600)
endfunction()

add_docs_test(snippets snippets.py)
add_docs_test(links links.py)
add_docs_test(deck deck.py)
add_docs_test(commands commands.py "${PROJECT_BINARY_DIR}")
add_docs_test(checkers test_checkers.py)
add_docs_test(compare ../peers/test_compare.py)

add_subdirectory(examples)
