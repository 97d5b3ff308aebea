"""Decision trees and ensembles."""

from srmgen.families.trees import reading

FORMS = (reading.Regression, reading.Classification)
