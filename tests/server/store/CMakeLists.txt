gridpath_test(store_tests CONCURRENT
              LAUNCHER ${GRIDPATH_PYTHON} -B ${PROJECT_SOURCE_DIR}/tests/e2e/postgres.py
              LIBRARIES gridpath_store)
