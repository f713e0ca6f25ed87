from wordsearch.api.problems import Problem


def refusal(response, status, code):
    """The findings of an answer that must be this problem."""
    assert response.status_code == status, response.text
    assert response.headers["content-type"] == "application/problem+json"
    problem = Problem.model_validate_json(response.content)
    assert (problem.status, problem.code) == (status, code)
    return response.json()["errors"]
