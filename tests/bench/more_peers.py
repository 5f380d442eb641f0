"""The rest of Stillpoint's iterations, as a researcher who cares for speed would write them.

Each function takes a model and gives loops by engine. A loop takes (runs, steps), records nothing
on the way, and returns a mean over the runs, which throughput.py holds against Stillpoint's.
"""

import jax
import jax.numpy as jnp
import numpy as np
from numba import njit, prange
from peers import ALPHA, B, ETA, RADIUS, SIGMA2

jax.config.update("jax_enable_x64", True)

GAMMA, BETA, RIDGE, RATE, HIDDEN = 0.9, 0.5, 0.01, 0.05, 12
SIGMA = SIGMA2**0.5

inline = njit(fastmath=True, inline="always")
parallel = njit(fastmath=True, parallel=True)


@inline
def draw(cdf):
    u, k = np.random.random(), 0
    for j in range(len(cdf)):
        k += cdf[j] < u
    return k


def td(cdf, successor, reward, variant):
    """Returns J, or the mean value where there is none. Its projection takes constant time."""
    confined, by_visits = variant == "confined", variant == "visits"
    differential, discounted = variant == "differential", variant == "discounted"

    @parallel
    def loop(runs, steps):
        t = np.arange(1, steps + 1)
        alphas, reciprocals, results = (t + 1.0) ** -B, 1.0 / t, np.zeros(runs)
        for run in prange(runs):
            v, visits = np.zeros(len(cdf)), np.zeros(len(cdf), np.int64)
            gain, s, scale, norm2 = 0.0, 0, 1.0, 0.0
            for i in range(steps):
                k = draw(cdf[s])
                s1, r, alpha = successor[s, k], reward[s, k], alphas[i]
                if by_visits:
                    alpha = alphas[visits[s]]
                    visits[s] += 1
                delta = r - gain + scale * ((GAMMA if discounted else 1.0) * v[s1] - v[s])
                if confined:
                    push = alpha * ((1 - ETA) * delta + SIGMA * np.random.standard_normal())
                    norm2 += push * (2 * scale * v[s] + push)
                    v[s] += push / scale
                    if norm2 > (RADIUS / 10) ** 2:
                        scale *= RADIUS / 10 / np.sqrt(norm2)
                        norm2 = (RADIUS / 10) ** 2
                else:
                    v[s] += alpha * delta
                if not discounted:
                    gain += alpha * delta if differential else reciprocals[i] * (r - gain)
                s = s1
            results[run] = v.mean() if discounted else gain + 1e-300 * v.sum()
        return results.mean()

    return {"numba": loop}


def operator(matrices, vectors, chain):
    """Returns ‖x‖²."""
    cdf, n = chain.cumsum(1), vectors.shape[1]
    cdf[:, -1] = 1

    @parallel
    def loop(runs, steps):
        alphas, results = (np.arange(steps) + 2.0) ** -B, np.zeros(runs)
        for run in prange(runs):
            x, image, y = np.zeros(n), np.zeros(n), 0
            for k in range(steps):
                for i in range(n):
                    total = vectors[y, i]
                    for j in range(n):
                        total += matrices[y, i, j] * x[j]
                    image[i] = total
                for i in range(n):
                    x[i] += alphas[k] * (image[i] - x[i])
                y = draw(cdf[y])
            results[run] = (x * x).sum()
        return results.mean()

    return {"numba": loop}


def array_descent(n, gradient, project=None, learner=None):
    """NumPy and JAX loops over all runs at once, from functions of (xp, x). Both return ‖x‖²."""

    def step(xp, x, memory, noise):
        slope = gradient(xp, x)
        if learner:
            correction, memory = learner[1](xp, x, slope, slope + SIGMA * noise, memory)
        x = x - ALPHA * (slope + (correction if learner else -ETA * slope) + SIGMA * noise)
        return (project(xp, x) if project else x), memory

    def start(runs):
        return np.zeros((runs, n)), learner[0](runs) if learner else ()

    def with_numpy(runs, steps):
        rng, state = np.random.default_rng(0), start(runs)
        for _ in range(steps):
            state = step(np, *state, rng.standard_normal((runs, n)))
        return (state[0] ** 2).sum(1).mean()

    def with_jax(runs, steps):
        def body(k, state):
            key = jax.random.fold_in(jax.random.key(0), k)
            return step(jnp, *state, jax.random.normal(key, (runs, n)))

        return (jax.lax.fori_loop(0, steps, body, start(runs))[0] ** 2).sum(1).mean()

    return {"numpy": with_numpy, "jax": jax.jit(with_jax, static_argnums=0)}


@inline
def oppose(x, slope, noise, memory):
    for i in range(len(x)):
        slope[i] *= 1 - ETA


@inline
def leave(x):
    pass


def numba_descent(n, gradient, project=leave, correct=oppose, first_memory=np.zeros(1)):
    """The same for one run at a time, from functions that work in place."""

    @parallel
    def loop(runs, steps):
        results = np.zeros(runs)
        for run in prange(runs):
            x, slope, noise, memory = np.zeros(n), np.zeros(n), np.zeros(n), first_memory.copy()
            for _ in range(steps):
                gradient(x, slope)
                for i in range(n):
                    noise[i] = SIGMA * np.random.standard_normal()
                correct(x, slope, noise, memory)
                for i in range(n):
                    x[i] -= ALPHA * (slope[i] + noise[i])
                project(x)
            results[run] = (x * x).sum()
        return results.mean()

    return {"numba": loop}


def quadratic_gradients(a, c):
    @inline
    def in_place(x, slope):
        for i in range(len(c)):
            total = -c[i]
            for j in range(len(c)):
                total += a[i, j] * x[j]
            slope[i] = total

    return lambda xp, x: x @ a - c, in_place


def in_set(a, c, name, radius):
    """The arrays are sorted to find their threshold, and Numba has Michelot's iteration."""
    is_box, is_l1 = name == "box", name == "l1"

    def project(xp, x):
        if is_box:
            return xp.clip(x, -radius, radius)
        heights = xp.abs(x) if is_l1 else x
        totals = xp.cumsum(-xp.sort(-heights, axis=1), axis=1)
        level = xp.maximum(((totals - radius) / xp.arange(1, len(c) + 1)).max(1, keepdims=True), 0)
        return xp.maximum(heights - level, 0) * (xp.sign(x) if is_l1 else 1)

    @inline
    def in_place(x):
        level = 0.0
        while not is_box:
            total, count = 0.0, 0
            for value in x:
                height = abs(value) if is_l1 else value
                total += height if height > level else 0.0
                count += height > level
            if total - radius <= level * count * (1 + 1e-14):
                break
            level = (total - radius) / count
        for i, value in enumerate(x):
            if is_box:
                x[i] = min(max(value, -radius), radius)
            else:
                x[i] = np.copysign(max((abs(value) if is_l1 else value) - level, 0.0), value)

    arrays, loops = quadratic_gradients(a, c)
    return array_descent(len(c), arrays, project) | numba_descent(len(c), loops, in_place)


def logistic(features, labels):
    signed = features * labels[:, None]
    rows, n = signed.shape

    def gradient(xp, x):
        return -1 / (1 + xp.exp(x @ signed.T)) @ signed / rows + RIDGE * x

    @inline
    def in_place(x, slope):
        for j in range(n):
            slope[j] = RIDGE * x[j]
        for i in range(rows):
            margin = 0.0
            for j in range(n):
                margin += signed[i, j] * x[j]
            weight = -1 / (1 + np.exp(margin)) / rows
            for j in range(n):
                slope[j] += weight * signed[i, j]

    return array_descent(n, gradient) | numba_descent(n, in_place)


FORMULA = "(x - 1)^2 + 3 sin(x)^2 + 2 (y - x^2)^2"


def formula():
    """Its derivatives are worked out by hand."""

    def gradient(xp, point):
        x, y = point.T
        bend = 4 * (y - x * x)
        return xp.stack([2 * (x - 1) + 3 * xp.sin(2 * x) - 2 * x * bend, bend], 1)

    @inline
    def in_place(point, slope):
        x = point[0]
        slope[1] = 4 * (point[1] - x * x)
        slope[0] = 2 * (x - 1) + 3 * np.sin(2 * x) - 2 * x * slope[1]

    return array_descent(2, gradient) | numba_descent(2, in_place)


def preconditioner(a, c):
    def correct(xp, x, slope, sample, square):
        stretch = xp.sqrt((square.max(1, keepdims=True) + 1e-300) / (square + 1e-300))
        return (xp.minimum(stretch, 10) - 1) * slope, square + RATE * (sample**2 - square)

    @inline
    def in_place(x, slope, noise, square):
        most = square.max() + 1e-300
        for i in range(len(x)):
            stretch = min(np.sqrt(most / (square[i] + 1e-300)), 10.0)
            square[i] += RATE * ((slope[i] + noise[i]) ** 2 - square[i])
            slope[i] *= stretch

    return learned(a, c, lambda runs: np.zeros((runs, len(c))), correct, in_place, np.zeros(len(c)))


def online_linear(a, c):
    n, limit = len(c), 2 * np.linalg.eigvalsh(a)[-1]

    def correct(xp, x, slope, sample, weights):
        inputs = xp.concatenate([x, xp.ones((len(x), 1))], 1)
        guess = (weights * inputs[:, None]).sum(2)
        change = RATE * (sample - guess) / (inputs**2).sum(1, keepdims=True)
        return BETA * guess, xp.clip(weights + change[..., None] * inputs[:, None], -limit, limit)

    @inline
    def in_place(x, slope, noise, weights):
        norm2 = 1.0
        for value in x:
            norm2 += value * value
        for i in range(n):
            guess = weights[i, n]
            for j in range(n):
                guess += weights[i, j] * x[j]
            change = RATE / norm2 * (slope[i] + noise[i] - guess)
            for j in range(n):
                weights[i, j] = min(max(weights[i, j] + change * x[j], -limit), limit)
            weights[i, n] = min(max(weights[i, n] + change, -limit), limit)
            slope[i] += BETA * guess

    first = np.zeros((n, n + 1))
    return learned(a, c, lambda runs: np.zeros((runs, n, n + 1)), correct, in_place, first)


def neural(a, c):
    n, scale = len(c), np.linalg.norm(c)
    reach = scale / np.linalg.eigvalsh(a)[-1]
    first = np.random.default_rng(1).uniform(-1, 1, (HIDDEN, n + 1))

    def start(runs):
        return np.tile(first, (runs, 1, 1)), np.zeros((runs, n, HIDDEN + 1))

    def correct(xp, x, slope, sample, memory):
        (inner, outer), one = memory, xp.ones((len(x), 1))
        inputs = xp.concatenate([x / reach, one], 1)
        hidden = xp.concatenate([xp.tanh((inner * inputs[:, None]).sum(2)), one], 1)
        guess = (outer * hidden[:, None]).sum(2)
        misfit, slopes = sample / scale - guess, (outer * (1 - hidden[:, None] ** 2))[..., :HIDDEN]
        size = (hidden**2).sum(1) + (inputs**2).sum(1) * (slopes**2).sum((1, 2))
        rate, blame = RATE / size[:, None, None], (slopes * misfit[..., None]).sum(1)
        inner = xp.clip(inner + rate * blame[..., None] * inputs[:, None], -4, 4)
        outer = xp.clip(outer + rate * misfit[..., None] * hidden[:, None], -4, 4)
        return BETA * scale * guess, (inner, outer)

    @inline
    def in_place(x, slope, noise, memory):
        """The memory's rows are U, V, and then room for four vectors."""
        inputs, hidden, misfit, blame = memory[-1], memory[-2], memory[-3], memory[-4]
        inputs[n], hidden[HIDDEN], inputs2, hidden2, leverage = 1.0, 1.0, 1.0, 1.0, 0.0
        for i in range(n):
            inputs[i] = x[i] / reach
            inputs2 += inputs[i] ** 2
        for j in range(HIDDEN):
            total = 0.0
            for i in range(n + 1):
                total += memory[j, i] * inputs[i]
            hidden[j], blame[j] = 1 - 2 / (1 + np.exp(2 * total)), 0.0
            hidden2 += hidden[j] ** 2
        for i in range(n):
            guess = 0.0
            for j in range(HIDDEN + 1):
                guess += memory[HIDDEN + i, j] * hidden[j]
            misfit[i] = (slope[i] + noise[i]) / scale - guess
            slope[i] += BETA * scale * guess
            for j in range(HIDDEN):
                lever = memory[HIDDEN + i, j] * (1 - hidden[j] ** 2)
                blame[j] += lever * misfit[i]
                leverage += lever * lever
        rate = RATE / (hidden2 + inputs2 * leverage)
        for i in range(n):
            for j in range(HIDDEN + 1):
                weight = memory[HIDDEN + i, j] + rate * misfit[i] * hidden[j]
                memory[HIDDEN + i, j] = min(max(weight, -4.0), 4.0)
        for j in range(HIDDEN):
            for i in range(n + 1):
                memory[j, i] = min(max(memory[j, i] + rate * blame[j] * inputs[i], -4.0), 4.0)

    memory = np.zeros((HIDDEN + n + 4, max(HIDDEN, n) + 1))
    memory[:HIDDEN, : n + 1] = first
    return learned(a, c, start, correct, in_place, memory)


def learned(a, c, start, correct, in_place, memory):
    arrays, loops = quadratic_gradients(a, c)
    peers = array_descent(len(c), arrays, learner=(start, correct))
    return peers | numba_descent(len(c), loops, correct=in_place, first_memory=memory)
