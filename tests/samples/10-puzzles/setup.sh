# Shared by the puzzle tests.
. "$ROOT/tests/support/assert.sh"
starter_directory=$ROOT/shaders/10-puzzles
solution_directory=$starter_directory/solutions
