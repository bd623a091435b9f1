# cmake -DFILES=<list> -DOUTPUT=<file> -P embed.cmake
#
# Writes each file as a row of the table in assets.cpp: URL path, content type and bytes.
set(type.html "text/html; charset=utf-8")
set(type.css "text/css; charset=utf-8")
set(type.js "text/javascript; charset=utf-8")
set(type.svg "image/svg+xml")

set(rows "")
foreach(file IN LISTS FILES)
  cmake_path(GET file FILENAME name)
  cmake_path(GET file EXTENSION LAST_ONLY extension)
  set(url "/playground/${name}")
  if(name STREQUAL "index.html")
    set(url "/")
  endif()
  file(SIZE ${file} size)
  file(READ ${file} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND rows "{\"${url}\", {\"${type${extension}}\", {\"${escaped}\", ${size}}}},\n")
endforeach()
file(WRITE ${OUTPUT} "${rows}")
