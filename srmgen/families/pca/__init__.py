"""Principal components analysis."""

from srmgen.families.pca import (
    closest_point,
    cosine,
    lengths,
    linear_combination,
    matrices,
    new_observation,
    orthonormal,
    projections,
    scores,
)

FORMS = (
    scores.CovarianceScore,
    scores.CorrelationScore,
    scores.CorrelationScoreFromVariances,
    scores.ChoosePreparation,
    projections.ProjectionOfPoint,
    projections.ProjectionFromScore,
    projections.Residual,
    closest_point.NonUnitDirection,
    closest_point.MinimizeDistance,
    matrices.RawScoreMatrix,
    matrices.ScoreMatrix,
    lengths.LengthIdentity,
    lengths.LengthShortfall,
    cosine.CosineOfPoint,
    cosine.ScoreFromAngle,
    cosine.CosineFromScore,
    cosine.LengthFromScore,
    linear_combination.LinearCombination,
    matrices.Shapes,
    new_observation.NewObservation,
    new_observation.NewObservationFromTable,
    orthonormal.OrthonormalCheck,
)
