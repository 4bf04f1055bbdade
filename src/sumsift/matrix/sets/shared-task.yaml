aspects:
  - {name: Approach, type: description, description: Method of the system that the authors present}
  - {name: Architecture, type: item, description: Type of model that the system uses}
  - {name: Extra data, type: item, description: External data or resources used for training}
  - {name: Ensemble, type: binary, description: Whether the system is an ensemble of several models}
  - {name: Augmentation, type: binary, description: Whether the system uses data augmentation}
  - {name: Outcome, type: description, description: How the system performed or ranked in the shared task}
