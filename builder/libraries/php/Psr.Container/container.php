<?php
// A container is taken to give an instance of the class that it is asked for.

namespace Psr\Container;

interface ContainerInterface {
    /**
     * @template T
     * @param class-string<T> $id
     * @return T
     */
    function get($id);
}
