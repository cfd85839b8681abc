# Times a cross-validated grid as a loop over ranger, then the refit and its test. Usage: Rscript grid.R JSON
library(ranger)

source("matrices.R")
train <- load_rows("train")
test <- load_rows("test")
train$y <- factor(train$y)
test$y <- factor(test$y, levels(train$y))

hand_till <- function(y, probabilities) {
  one_way <- function(a, b) {
    pair <- y == a | y == b
    is_a <- y[pair] == a
    (mean(rank(probabilities[pair, a])[is_a]) - (sum(is_a) + 1) / 2) / sum(!is_a)
  }
  mean(combn(levels(y), 2, function(pair) (one_way(pair[1], pair[2]) + one_way(pair[2], pair[1])) / 2))
}

score <- function(point, x, y, new_x, new_y) {
  model <- ranger(
    x = x, y = y, probability = TRUE, num.trees = point$trees, mtry = point$maxFeatures,
    min.node.size = point$minSplit - 1, # The largest node that ranger leaves unsplit.
    oob.error = FALSE, num.threads = request$threads, verbose = FALSE, seed = request$seed + 1
  )
  hand_till(new_y, predict(model, new_x, num.threads = request$threads, verbose = FALSE)$predictions)
}

grid <- expand.grid(request$grid)
set.seed(request$seed)
fold_of <- integer(length(train$y))
fold_of[order(train$y, runif(length(train$y)))] <- rep_len(seq_len(request$folds), length(train$y))

# Keeps lazy loading out of the time.
invisible(score(grid[1, ], train$x, train$y, test$x, test$y))

time <- system.time({
  scores <- vapply(seq_len(nrow(grid)), function(point) {
    mean(vapply(seq_len(request$folds), function(fold) {
      held <- fold_of == fold
      score(grid[point, ], train$x[!held, ], train$y[!held], train$x[held, ], train$y[held])
    }, 0))
  }, 0)
  score(grid[which.max(scores), ], train$x, train$y, test$x, test$y)
})
result <- list(seconds = time[["elapsed"]], scores = scores, version = as.character(packageVersion("ranger")))
cat(jsonlite::toJSON(result, auto_unbox = TRUE, digits = NA))
