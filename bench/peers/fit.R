# Times one fit and one prediction by ranger. Usage: Rscript fit.R JSON (see bench/contestants.ts)
library(ranger)

source("matrices.R")
is_regression <- request$task == "regression"

grow <- function(x, y, trees) {
  ranger(
    x = x, y = y, num.trees = trees, mtry = request$maxFeatures, min.node.size = 1, min.bucket = 1,
    oob.error = FALSE, num.threads = request$threads, verbose = FALSE,
    seed = request$seed + 1 # To ranger, 0 means no seed.
  )
}

train <- load_rows("train")
test <- load_rows("test")
if (!is_regression) train$y <- factor(train$y)

# Keeps lazy loading out of the time.
invisible(suppressWarnings(grow(train$x[1:100, ], train$y[1:100], 2)))

fit <- system.time(model <- grow(train$x, train$y, request$trees))
prediction <- system.time(
  predicted <- predict(model, test$x, num.threads = request$threads, verbose = FALSE)$predictions
)

score <- if (is_regression) {
  1 - mean((predicted - test$y)^2) / mean((test$y - mean(test$y))^2)
} else {
  mean(as.numeric(as.character(predicted)) == test$y)
}
result <- list(
  fit = fit[["elapsed"]], predict = prediction[["elapsed"]], score = score,
  version = as.character(packageVersion("ranger"))
)
cat(jsonlite::toJSON(result, auto_unbox = TRUE, digits = NA))
