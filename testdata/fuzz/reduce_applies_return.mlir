%0 = stablehlo.reduce(%x init: %z) applies func.return across dimensions = [0] : (tensor<2xi32>, tensor<i32>) -> tensor<i32>
