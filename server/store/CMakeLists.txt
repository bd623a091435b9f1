find_package(PostgreSQL REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_library(GRIDPATH_ZSTD zstd REQUIRED)

gridpath_layer(gridpath_store
               PUBLIC gridpath_engine gridpath_text Threads::Threads
               PRIVATE gridpath_runtime PostgreSQL::PostgreSQL SQLite::SQLite3 ZLIB::ZLIB ${GRIDPATH_ZSTD})
