"""Reinforcement learning: bandits, planning with a model, and learning without one.

There are S states and A actions. P is (S, A, S): P[s, a, t] is the probability
that action a leads from s to t, and R[s, a, t] is the reward for that move.
V is (S,) and Q is (S, A). A policy is (S, A): row s holds the actions' probabilities.
The discount gamma has 0 <= gamma < 1, unless a docstring allows 1.

step(s, a) makes one move in an unknown world, and returns (next state, reward,
done), where done says that the episode is over. Call it once for each move.
Take all random draws from rng, in any way that you like.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Step = Callable[[int, int], tuple[int, float, bool]]


def discounted_returns(rewards: Array, gamma: float) -> Array:
    """Return G[t] = rewards[t] + gamma * rewards[t + 1] + gamma^2 * rewards[t + 2] + ... for all t.

    rewards and the result are (T,), with T >= 1. 0 <= gamma <= 1.
    """
    returns = rewards.astype(float)
    for t in reversed(range(len(rewards) - 1)):
        returns[t] += gamma * returns[t + 1]
    return returns


def epsilon_greedy(values: Array, epsilon: float) -> Array:
    """Return the probability of each action, given their values. Both are (A,).

    All A actions, the best included, share epsilon equally. The actions of the
    highest value also share 1 - epsilon equally. 0 <= epsilon <= 1.
    """
    best = values == values.max()
    return epsilon / len(values) + (1 - epsilon) * best / best.sum()


def run_bandit(
    pull: Callable[[int], float], arms: int, steps: int, epsilon: float, rng: np.random.Generator
) -> tuple[Array, Array]:
    """Return (estimates, counts), each (arms,), after steps >= 0 calls of pull(arm).

    pull returns a reward. An arm's count is how often it was pulled, and its estimate
    is the mean of its rewards, or 0 before its first. Draw each arm with the
    probabilities epsilon_greedy(estimates so far, epsilon).
    """
    estimates, counts = np.zeros(arms), np.zeros(arms, dtype=int)
    for _ in range(steps):
        arm = _choose(estimates, epsilon, rng)
        counts[arm] += 1
        estimates[arm] += (pull(arm) - estimates[arm]) / counts[arm]
    return estimates, counts


def _choose(values: Array, epsilon: float, rng: np.random.Generator) -> int:
    return int(rng.choice(len(values), p=epsilon_greedy(values, epsilon)))


def action_values(P: Array, R: Array, V: Array, gamma: float) -> Array:
    """Return Q[s, a], the sum over t of P[s, a, t] * (R[s, a, t] + gamma * V[t]). Shape (S, A)."""
    return np.sum(P * (R + gamma * V), axis=2)


def backup_v(P: Array, R: Array, V: Array, gamma: float, policy: Array | None = None) -> Array:
    """Return V after one Bellman backup of every state from the old V, shape (S,).

    A state's new value is the mean of its action_values under the policy, or the
    highest of them if policy is None.
    """
    return _state_values(action_values(P, R, V, gamma), policy)


def _state_values(Q: Array, policy: Array | None) -> Array:
    return Q.max(axis=1) if policy is None else np.sum(policy * Q, axis=1)


def backup_q(P: Array, R: Array, Q: Array, gamma: float, policy: Array | None = None) -> Array:
    """Return Q after one Bellman backup of every pair from the old Q, shape (S, A).

    These are the action_values when each next state t is worth the mean of Q[t]
    under the policy, or the highest of Q[t] if policy is None.
    """
    return action_values(P, R, _state_values(Q, policy), gamma)


def evaluate_policy(P: Array, R: Array, policy: Array, gamma: float) -> Array:
    """Return the V that backup_v with this policy leaves unchanged, shape (S,), each within 1e-5.

    gamma may be as high as 0.99.
    """
    moves = np.einsum("sa,sat->st", policy, P)
    rewards = np.einsum("sa,sat->s", policy, P * R)
    return np.linalg.solve(np.eye(len(P)) - gamma * moves, rewards)


def value_iteration(P: Array, R: Array, gamma: float, tol: float = 1e-6) -> tuple[Array, Array]:
    """Return (V, actions), each (S,). V is within tol of the optimal values in every state.

    actions[s] is an action of the highest action_values under V; on a tie, any.
    Beware: when a backup changes no value by more than c, V may still be as far
    as c * gamma / (1 - gamma) from the optimum.
    """
    V = np.zeros(len(P))
    while True:
        previous, V = V, backup_v(P, R, V, gamma)
        if gamma * np.abs(V - previous).max() <= tol * (1 - gamma):
            return V, action_values(P, R, V, gamma).argmax(axis=1)


def policy_iteration(P: Array, R: Array, gamma: float, start: Array) -> Array:
    """Return the m deterministic policies that policy iteration visits, shape (m, S).

    Each is a row with one action for each state, and the first is start. Evaluate
    the last row, and call an action best if its action_values under that V are
    within 1e-6 of the state's highest. In the next row every state keeps its action
    if that is best, and takes its lowest best action if not. Stop when no state
    would change, without repeating the last row.
    """
    path = [start]
    while True:
        actions = path[-1]
        V = evaluate_policy(P, R, np.eye(P.shape[1])[actions], gamma)
        Q = action_values(P, R, V, gamma)
        best = Q.max(axis=1, keepdims=True) - Q <= 1e-6
        content = best[np.arange(len(P)), actions]
        if content.all():
            return np.array(path)
        path.append(np.where(content, actions, best.argmax(axis=1)))


def sarsa_update(
    Q: Array, s: int, a: int, r: float, t: int, b: int, done: bool, lr: float, gamma: float
) -> Array:
    """Return a new Q, shape (S, A), after action a in state s gave reward r and led to t.

    b is the action chosen next. Q[s, a] moves the fraction lr of the way to the
    target r + gamma * Q[t, b], or to r alone if done. The rest is unchanged.
    """
    return _towards(Q, s, a, r if done else r + gamma * Q[t, b], lr)


def _towards(Q: Array, s: int, a: int, target: float, lr: float) -> Array:
    updated = Q.astype(float)
    updated[s, a] += lr * (target - Q[s, a])
    return updated


def q_learning_update(
    Q: Array, s: int, a: int, r: float, t: int, done: bool, lr: float, gamma: float
) -> Array:
    """Return a new Q as sarsa_update does, but with the highest of Q[t] in place of Q[t, b]."""
    return _towards(Q, s, a, r if done else r + gamma * Q[t].max(), lr)


def q_learning(
    step: Step,
    Q: Array,
    start: int,
    moves: int,
    lr: float,
    gamma: float,
    epsilon: float,
    rng: np.random.Generator,
) -> Array:
    """Return Q, shape (S, A), after learning from exactly moves >= 0 calls of step.

    Begin in the state start, and go back to it whenever an episode is done. For
    each move, draw an action from epsilon_greedy of the state's current row of Q,
    take it, and apply q_learning_update. 0 <= lr <= 1.
    """
    s = start
    for _ in range(moves):
        a = _choose(Q[s], epsilon, rng)
        t, r, done = step(s, a)
        Q = q_learning_update(Q, s, a, r, t, done, lr, gamma)
        s = start if done else t
    return Q


def sarsa(
    step: Step,
    Q: Array,
    start: int,
    moves: int,
    lr: float,
    gamma: float,
    epsilon: float,
    rng: np.random.Generator,
) -> Array:
    """Return Q as q_learning does, but with sarsa_update after every move, the last included.

    Draw the next action b before that update, and then really take b in the next
    move. The first action of an episode is drawn after all earlier updates.
    """
    s, a = start, _choose(Q[start], epsilon, rng)
    for _ in range(moves):
        t, r, done = step(s, a)
        b = _choose(Q[t], epsilon, rng)
        Q = sarsa_update(Q, s, a, r, t, b, done, lr, gamma)
        s, a = (start, _choose(Q[start], epsilon, rng)) if done else (t, b)
    return Q


def reinforce_gradient(
    theta: Array, states: Array, actions: Array, rewards: Array, gamma: float
) -> Array:
    """Return one episode's estimate of the policy gradient, shape (S, A).

    theta is (S, A), and pi(a|s) is proportional to exp(theta[s, a]), which may be too
    large for a float. states, actions and rewards are (T,), an entry for each move.
    The estimate is the sum over t of gamma^t * G[t] times the gradient in theta of
    ln pi(actions[t]|states[t]), with G the discounted_returns. 0 <= gamma <= 1.
    """
    gradient = np.zeros(theta.shape)
    weights = gamma ** np.arange(len(rewards)) * discounted_returns(rewards, gamma)
    for s, a, weight in zip(states, actions, weights, strict=True):
        gradient[s] -= weight * _softmax(theta[s])
        gradient[s, a] += weight
    return gradient


def _softmax(scores: Array) -> Array:
    powers = np.exp(scores - scores.max())
    return powers / powers.sum()


def reinforce(
    step: Step,
    theta: Array,
    start: int,
    episodes: int,
    lr: float,
    gamma: float,
    rng: np.random.Generator,
) -> Array:
    """Return theta, shape (S, A), after episodes >= 0 episodes of REINFORCE.

    Play each episode from the state start until it is done, drawing actions from
    the policy pi of reinforce_gradient. Only then add lr >= 0 times that episode's
    reinforce_gradient to theta. 0 <= gamma <= 1.
    """
    for _ in range(episodes):
        s, done, episode = start, False, []
        while not done:
            a = int(rng.choice(theta.shape[1], p=_softmax(theta[s])))
            t, r, done = step(s, a)
            episode.append((s, a, r))
            s = t
        states, actions, rewards = map(np.array, zip(*episode, strict=True))
        theta = theta + lr * reinforce_gradient(theta, states, actions, rewards, gamma)
    return theta
