import numpy as np


def learn_error_rate(s, train_counts=None, test_counts=None, **given):
    if train_counts is None:
        for part, rows in (("training_mse", "train"), ("test_mse", "test")):
            errors = given[f"{rows}_ys"] - given[f"{rows}_fits"]
            s.write(part, (errors**2).sum() / len(errors))
        return
    for part, counts in (("training_error", train_counts), ("test_error", test_counts)):
        s.write(part, (counts[0, 1] + counts[1, 0]) / counts.sum())
    s.write("missed", test_counts[0, 1] / test_counts[0].sum())


def learn_bias_variance(s, noise_sd, fits=None, truth=None, **given):
    if fits is None:
        model = given["model"] - 1
        bias, variance = given["biases"][model], given["variances"][model]
    else:
        mean = fits.sum() / len(fits)
        bias = s.write("bias", mean - truth)
        variance = s.write("variance", ((fits - mean) ** 2).sum() / len(fits))
    s.write("mse", variance + bias**2 + noise_sd**2)


def learn_bayes_error(s, weights, probabilities):
    s.write("error", 1 - weights @ probabilities.max(axis=1))


def learn_cross_validation(s, errors=None, n=None, degree=None, **given):
    if errors is not None:
        folds = errors.shape[1]
        s.write("training_size", n - n // folds)
        means = errors.sum(axis=1) / folds
        means[degree - 1] = s.write("estimate", means[degree - 1])
        s.pick("best", means.argmin())
        return
    held_out, row = given["residuals"] / (1 - given["leverages"]), given["observation"] - 1
    held_out[row] = s.write("held_out_error", held_out[row])
    press = s.write("press", (held_out**2).sum())
    s.write("estimate", press / len(held_out))


def knn_predict(s, points, query, k, ys=None, classes=None):
    neighbors = np.argsort(((points - query) ** 2).sum(axis=1))[:k]
    s.pick("neighbors", *sorted(neighbors))
    s.write("prediction", (classes if ys is None else ys)[neighbors].sum() / k)
