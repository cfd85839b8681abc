# The request on the command line, and the matrices that prepare.py wrote for it.
request <- jsonlite::fromJSON(commandArgs(trailingOnly = TRUE)[1])

load_rows <- function(name) {
  rows <- request$rows[[name]]
  connection <- file(file.path(request$folder, paste0(name, ".f64")), "rb")
  on.exit(close(connection))
  x <- readBin(connection, "double", rows * request$columns)
  dim(x) <- c(rows, request$columns)
  colnames(x) <- paste0("x", seq_len(request$columns))
  list(x = x, y = readBin(connection, "double", rows))
}
